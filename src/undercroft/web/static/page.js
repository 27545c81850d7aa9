// Puts an update from the server into the page, keeping the focus, open folds and half-typed text.

import { follow } from "./camera.js";
import { animate, highlight } from "./motion.js";
import { all, one, recall } from "./shared.js";

/**
 * @typedef {object} Facts
 * @property {number} revision
 * @property {string} seat
 * @property {string} mode
 * @property {string} ink A digest of the map's ink, which the server leaves out if it is unchanged.
 * @property {import("./camera.js").Box | null} bounds
 * @property {import("./camera.js").Box | null} focus
 * @property {[number, number] | null} hero
 * @property {string} title
 * @property {{left: number, running: boolean, choice: string} | null} countdown
 * @typedef {Facts & {regions: Record<string, string>, log: string, followsOn: boolean, motions: any[]}} Update
 */

const MOST_LOG_LINES = 400;
const log = one("#log");

/** @type {Facts} */
export let facts = JSON.parse(document.body.dataset.facts ?? "");

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("[inert], .off");

/** @param {Element | null} element How to find its like after the swap. */
function selectorFor(element) {
  const name = ["data-card", "data-draft", "value", "name"].find((each) => element?.getAttribute(each));
  return element?.closest("[data-region]") && name ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]` : "";
}

/** @param {Update} update @param {string[]} [spared] Regions to leave as they are. */
export function show(update, spared = []) {
  const before = document.activeElement;
  const focused = selectorFor(before);
  const folds = all("details[data-keep]").map((fold) => [fold.dataset.keep, fold.open]);
  const drafts = all("[data-draft]").map((input) => [input.dataset.draft, input.value]);
  const scrolls = all(".desk, .desk .options").map((box) => box.scrollTop);
  const described = one("#described").textContent;

  for (const [name, html] of Object.entries(update.regions)) {
    if (!spared.includes(name)) one(`[data-region="${name}"]`).innerHTML = html;
  }
  for (const fold of all("details[data-keep]")) fold.open = new Map(folds).get(fold.dataset.keep) ?? fold.open;
  for (const input of all("[data-draft]")) input.value = new Map(drafts).get(input.dataset.draft) ?? "";
  all(".desk, .desk .options").forEach((box, index) => (box.scrollTop = scrolls[index] ?? 0));
  appendLog(update);
  facts = update;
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
  document.title = facts.title;
  one(".bar").inert = facts.mode === "prompt";
  highlight("");
  showTip();
  follow(facts);
  log.scrollTop = log.scrollHeight;
}

export function showTip() {
  const seen = recall("tips").split(" ");
  const next = all("[data-tip]").find((tip) => !seen.includes(tip.dataset.tip));
  all("[data-tip]").forEach((tip) => (tip.hidden = tip !== next));
}

/** For a screen reader. @param {string} words */
export function speak(words) {
  one("#spoken").replaceChildren(words.trim());
}

let noticeTimer = 0;

/** @param {string} words */
export function notify(words) {
  one("#notice").textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (one("#notice").textContent = ""), 5000);
}

// A prompt that opens takes space from the log, whose end should stay in sight.
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
