// The table: turns clicks and keys into moves.

import { pan, wasDragged } from "./camera.js";
import "./clicks.js";
import "./countdown.js";
import "./explain.js";
import { notify, paintWith, speak } from "./facts.js";
import { watch } from "./live.js";
import { highlight } from "./motion.js";
import { isShown, paint, settle } from "./page.js";
import { catchUp, send } from "./server.js";
import { all, on, one, recall, remember } from "./shared.js";
import { dismissTip } from "./tips.js";

const PAN = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

/** Shows one card's choices, in a prompt and on the map. With "", goes back to plain clicks. @param {string} id */
function aim(id) {
  const was = all("[data-picker]").find((picker) => !picker.hidden)?.dataset.picker;
  for (const picker of all("[data-picker]")) picker.hidden = picker.dataset.picker !== id;
  for (const layer of all("[data-layer]")) layer.classList.toggle("off", layer.dataset.layer !== id);
  for (const card of all("[data-card][aria-expanded]")) card.ariaExpanded = String(card.dataset.card === id);
  const next = id ? one("[data-picker]:not([hidden]) :is(.option, input, textarea)") : was && one(`[data-card="${CSS.escape(was)}"]`);
  if (next) next.focus({ preventScroll: true });
}

on("submit", "form[data-act]", (form, event) => {
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return;
  if (event.submitter) one("#menu").close();
  send(new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter))), () => {
    if (event.submitter?.name === "choice") dismissTip();
    form.reset();
  }, { rapid: event.submitter?.hasAttribute("data-rapid") });
});
on("change", "form[data-on-change]", (form) => form.requestSubmit());
on("click", "[data-choice]", (spot, event) => {
  if (!(event.isTrusted && wasDragged())) send(new URLSearchParams({ choice: spot.dataset.choice }), dismissTip);
});
on("click", "[data-card][aria-expanded]", (card) => aim(card.ariaExpanded === "true" ? "" : card.dataset.card));
on("click", "[data-card][aria-disabled]", (card) => notify(`${one("b", card).textContent}: ${one("small", card).textContent}. ${card.title}`));
on("click", "[data-cancel]", () => aim(""));
on("click", "[data-drawer]", (handle) => {
  handle.ariaExpanded = String(one(`#${handle.dataset.drawer}`).classList.toggle("open"));
});
on("change", "[data-letter-keys]", (box) => remember("keys", box.checked ? "" : "off"));

for (const type of ["pointerover", "focusin"]) {
  on(type, "body", (_, { target }) => {
    const aimed = target.closest("[data-area], [data-square]");
    const deliberate = type === "pointerover" || target.closest(".ask");
    highlight((deliberate && (aimed?.dataset.area ?? aimed?.dataset.square)) || "");
  });
}

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Escape") return aim("");
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, select, dialog")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key.length === 1 && recall("keys") === "off") return;
  if (key === " " && target.closest("button, a, summary")) return;
  if (key in PAN && target.closest("#log, #sheet")) return; // There the arrows scroll.

  // While a card's choices are open, the keys are theirs.
  const keyed = [...all("[data-picker]:not([hidden]) [data-key]"), ...all("[data-key]")];
  const element = keyed.find((each) => [each.dataset.key, each.dataset.alsoKey].includes(key) && isShown(each) && !each.disabled);
  if (event.shiftKey && key in PAN) pan(.../** @type {[number, number]} */ (PAN[/** @type {keyof PAN} */ (key)]));
  else if (event.shiftKey && element?.dataset.card && one(`[data-picker="${CSS.escape(element.dataset.card)}"]`)) aim(element.dataset.card);
  else if (key === "?") one("#menu").showModal();
  else if (key === "d") notify(one("#described").textContent);
  else if (element && !(event.repeat && !element.dataset.step)) element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  else return;
  event.preventDefault();
});

one("[data-letter-keys]").checked = recall("keys") !== "off";
paintWith(paint);
settle();
speak(one("#described").textContent);
if ("replay" in document.body.dataset) await import("./replay.js");
else watch(document.body.dataset.game ?? "", catchUp);
if (one("#hint")) await import("./advice.js");
document.body.dataset.ready = "";
