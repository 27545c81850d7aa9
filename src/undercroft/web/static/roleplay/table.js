// The role-playing table: sends its commands, and puts each update into the page.

import { follow, wasDragged } from "../camera.js";
import "../clicks.js";
import { facts, paintWith } from "../facts.js";
import { watch } from "../live.js";
import { catchUp, send } from "../server.js";
import { all, on, one } from "../shared.js";
import { dismissTip, showTip } from "../tips.js";
import { clearDraft, markSent, restoreDrafts, revisionFor } from "./drafts.js";
import { addToLog, greet, toEnd } from "./log.js";
import { morph } from "./morph.js";

const MOVES = ".waiting :is(button, summary, input, textarea), .dock :is(button, summary)";
const HELD = "The table is waiting for a die's face. What you wrote is kept: send it once the roll is in.";

/** @param {string} selector */
const firstShown = (selector) => all(selector).find((each) => each.checkVisibility());

/** It stays until the next try, or a click on it: whoever has looked away must still learn of it. @param {string} why */
const complain = (why) => (one("#notice").textContent = why);

/** Differs once there is something new at the top of the moves. */
const situation = () =>
  [one(".scene h2")?.textContent, one(".dock > :not(.question)")?.dataset.keep, Boolean(one(".dock .enemy"))].join();

/** @param {import("../facts.js").Update} update @param {string[]} spared */
function paint(update, spared) {
  const focused = document.activeElement;
  const home = focused?.closest(".dock, .company");
  const before = situation();
  for (const [name, html] of Object.entries(update.regions)) {
    const region = spared.includes(name) ? null : one(`[data-region="${name}"]`);
    if (region instanceof SVGElement) region.innerHTML = html;
    else if (region) morph(region, html);
  }
  restoreDrafts();
  settle();
  addToLog(update);
  const fillingIn = focused?.isConnected && focused.matches(".dock :is(input, textarea, select)");
  if (situation() !== before && !fillingIn) one(".dock").scrollTop = 0;
  // Never onto a button, which a key meant for what has gone would press.
  if (focused && !focused.isConnected) (home ?? one("#scroll")).focus({ preventScroll: true });
}

function settle() {
  Object.assign(document.body.dataset, { mode: facts.mode, revision: facts.revision });
  document.title = facts.title;
  if (!facts.held && one("#notice").textContent === HELD) complain("");
  one("#act [name=revision]").value = facts.revision;
  one(".chart").hidden = !facts.bounds;
  showTip();
  follow(facts, matchMedia("(pointer: coarse)").matches && one("#map .on-square") ? facts.hero : null);
}

/** On a phone: what lies under the story. @param {string} pane */
function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const tab of all("[data-shows]")) tab.ariaPressed = String(tab.dataset.shows === pane);
}

on("submit", "form[data-act]", (form, event) => {
  event.preventDefault();
  if (facts.held && form.closest(".composer")) return complain(HELD);
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  if (event.submitter) one("#menu").close();
  const order = new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter)));
  const revision = revisionFor(form);
  const accepted = () => {
    if (one("[data-draft]", form)) clearDraft(form, order);
    const fold = form.closest("[data-closes]");
    if (fold?.contains(document.activeElement)) one("summary", fold).focus({ preventScroll: true });
    if (fold) fold.open = false;
    dismissTip();
    toEnd();
  };
  const refused = (/** @type {string} */ why) => {
    markSent(form);
    complain(why);
  };
  complain("");
  if (send(order, accepted, { revision, refused, lost: complain })) markSent(form, revision);
});
on("change", "form[data-on-change]", (form) => form.requestSubmit());
on("click", "[data-choice]", (spot, event) => {
  if (event.isTrusted && wasDragged()) return;
  complain("");
  send(new URLSearchParams({ choice: spot.dataset.choice }), toEnd, { refused: complain, lost: complain });
});
on("click", "#notice", () => complain(""));
on("click", "#menu [popovertarget]", () => one("#menu").close());
on("click", "[data-shows]", ({ dataset: { shows } }) => showPane(document.body.dataset.pane === shows ? "" : shows));
on("click", ".fold > summary", ({ parentElement: fold }) => {
  requestAnimationFrame(() => fold.open && fold.scrollIntoView({ block: "nearest" }));
});

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const [form, typing] = [target.closest("form[data-act]"), target.closest("input, textarea, select, dialog")];
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form) {
    /** @type {HTMLFormElement} */ (form).requestSubmit(one("[name=choice]", form));
  } else if (event.altKey && !event.ctrlKey && ["KeyW", "KeyM"].includes(event.code)) {
    showPane(event.code === "KeyW" ? "write" : "moves");
    firstShown(event.code === "KeyW" ? "#post textarea" : MOVES)?.focus();
  } else if (/^[1-9]$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || typing)) {
    firstShown(`.waiting [data-key="${event.key}"]`)?.click(); // A die's face.
  } else return;
  event.preventDefault();
});

paintWith(paint);
settle();
restoreDrafts(true);
if ("replay" in document.body.dataset) await import("../replay.js");
else watch(document.body.dataset.game ?? "", catchUp);
if (one("#hint")) await import("../advice.js");
await greet();
document.body.dataset.ready = "";
