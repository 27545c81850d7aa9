// The live solver's keys and speech. Each report is a plain link, so the page works without this.

import { all, on, one, recall, remember } from "../../shared.js";

// No arrow keys: with LEFT on show, the left arrow would be taken for "done".
const SAME_KEYS = { Enter: " ", d: " ", Backspace: "b", z: "b" };
let queue = Promise.resolve();

const speaking = () => recall("ktane-speak") === "on";

/** @param {string} words */
function notify(words) {
  one("#notice").textContent = words;
  setTimeout(() => (one("#notice").textContent = ""), 3000);
}

function announce() {
  const words = one("#solver").dataset.spoken;
  one("#spoken").textContent = words;
  one("[data-speak]").ariaPressed = String(speaking());
  globalThis.speechSynthesis?.cancel();
  if (speaking()) globalThis.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en", rate: 1.15 }));
}

/** @param {string} address */
async function load(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(5000) }).catch(() => null);
  const fresh = one("#solver", new DOMParser().parseFromString((await response?.text()) ?? "", "text/html"));
  if (!fresh) return notify("The server did not answer, so that was not recorded.");
  const focused = document.activeElement?.dataset.report;
  for (const fold of all("#solver details")) one(`#${fold.id}`, fresh)?.toggleAttribute("open", fold.open);
  one("#solver").replaceWith(fresh);
  if (focused) one(`[data-report="${focused}"][href]`)?.focus({ preventScroll: true });
  history.replaceState(null, "", fresh.dataset.address);
  announce();
}

/** Each waits for the one before, so that no quick key is lost. @param {string} selector */
function inTurn(selector) {
  queue = queue.then(async () => {
    const element = one(selector);
    if (element?.dataset.report && element.href) await load(element.href);
    else if (!element?.dataset.report) element?.click();
  }).catch((error) => notify(String(error)));
}

if (one("#solver")) {
  on("click", "[data-report][href]", (link, event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    inTurn(`[data-report="${link.dataset.report}"]`);
  });
  on("click", "[data-speak]", () => {
    if (!globalThis.speechSynthesis) return notify("This browser cannot speak.");
    remember("ktane-speak", speaking() ? "" : "on");
    announce();
  });
  on("click", "[data-copy]", async () => {
    getSelection()?.selectAllChildren(one("#twitch"));
    const copied = await navigator.clipboard?.writeText(one("#twitch").textContent).then(() => true, () => false);
    notify(copied ? "Copied." : "The command is selected: copy it with Ctrl+C.");
  });
  on("submit", ".twitch", (form, event) => {
    event.preventDefault();
    one("[name=id]", form).blur(); // Or the next Space would be typed into it.
  });
  on("change", ".twitch", (form) => form.reportValidity() && load(`?${new URLSearchParams(new FormData(form))}`));

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input")) return;
    if (typed === "Enter" && target.closest("a, button, summary")) return;
    const key = SAME_KEYS[typed] ?? typed;
    if (key.length > 1) return;
    event.preventDefault();
    if (!event.repeat) inTurn(`#solver [data-key="${CSS.escape(key)}"]`);
  });
  // Space means "done" wherever the focus is, and must not also press a button when it comes up.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  announce();
  document.body.dataset.ready = "";
}
