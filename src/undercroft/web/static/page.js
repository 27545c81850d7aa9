// Puts an update from the server into the page, keeping the focus, open folds and half-typed text.

import { follow } from "./camera.js";
import { facts, speak } from "./facts.js";
import { animate, highlight } from "./motion.js";
import { all, one } from "./shared.js";
import { showTip } from "./tips.js";

/** @typedef {import("./facts.js").Update} Update */

const MOST_LOG_LINES = 400;
const SCROLLING = ".desk, .desk .options, .centre details.panel";
const log = one("#log");

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("[inert], .off");

/** @param {any} input Whether it differs from how the server sent it. */
const isChanged = (input) => input.value !== (input.options ? (one("[selected]", input) ?? input.options[0])?.value : input.defaultValue);

/** @param {Element | null} element How to find its like after the swap. */
function selectorFor(element) {
  const name = ["data-card", "data-draft", "value", "name"].find((each) => element?.getAttribute(each));
  return element?.closest("[data-region]") && name ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]` : "";
}

/** @param {Update} update @param {string[]} spared Regions to leave as they are. */
export function paint(update, spared) {
  const before = document.activeElement;
  const focused = selectorFor(before);
  const folds = all("details[data-keep]").map((fold) => [fold.dataset.keep, fold.open]);
  const drafts = all("[data-draft]").filter(isChanged).map((input) => [input.dataset.draft, input.value]);
  const scrolls = all(SCROLLING).map((box) => box.scrollTop);
  const described = one("#described").textContent;

  for (const [name, html] of Object.entries(update.regions)) {
    if (!spared.includes(name)) one(`[data-region="${name}"]`).innerHTML = html;
  }
  for (const fold of all("details[data-keep]")) fold.open = new Map(folds).get(fold.dataset.keep) ?? fold.open;
  for (const input of all("[data-draft]")) input.value = new Map(drafts).get(input.dataset.draft) ?? input.value;
  all(SCROLLING).forEach((box, index) => (box.scrollTop = scrolls[index] ?? 0));
  appendLog(update);
  settle();
  animate(update.motions, update.hero);

  if (before && !before.isConnected || before?.closest("[inert]")) {
    const candidates = [...(focused ? all(focused) : []), ...all("[data-first], .ask .option, .card, .desk .option")];
    candidates.find((each) => each.focus && isShown(each))?.focus({ preventScroll: true });
  }
  const newRoom = described.split(":")[0] !== one("#described").textContent.split(":")[0];
  speak(`${newRoom ? one("#described").textContent : ""} ${one("#situation").textContent}`);
}

/** @param {Update} update */
function appendLog({ log: html, followsOn }) {
  all(".new", log).forEach((line) => line.classList.remove("new"));
  if (!followsOn) log.replaceChildren();
  const had = log.childElementCount;
  log.insertAdjacentHTML("beforeend", html);
  if (followsOn) [...log.children].slice(had).forEach((line) => line.classList.add("new"));
  while (log.childElementCount > MOST_LOG_LINES) log.firstElementChild.remove();
}

/** Brings all that depends on the facts into line with them. */
export function settle() {
  Object.assign(document.body.dataset, { mode: facts.mode, revision: facts.revision });
  document.body.classList.toggle("mapless", !facts.bounds);
  document.title = facts.title;
  one(".bar").inert = facts.mode === "prompt";
  highlight("");
  showTip();
  follow(facts);
  log.scrollTop = log.scrollHeight;
}

// A prompt that opens takes space from the log, whose end should stay in sight.
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
