// The advisor at a table: a hint, and auto-play. Its moves are sent like any other.

import { facts, notify, whenShown } from "./facts.js";
import { address, ask, complaint, send } from "./server.js";
import { on, one } from "./shared.js";

const READY_AFTER_MS = 1500;
const PACE_MS = 900;
const [button, panel, banner] = [one("#hint"), one("#advice"), one("#autoplay")];
const body = one("[aria-live]", panel);
let askedAt = 0; // The revision that the open hint is for.
let playing = 0; // Tells one spell of auto-play from the next.

function close() {
  if (panel.contains(document.activeElement)) button.focus();
  panel.hidden = true;
  button.ariaExpanded = "false";
  askedAt = 0;
}

async function openHint() {
  stop();
  const revision = (askedAt = facts.revision);
  body.replaceChildren(Object.assign(document.createElement("p"), { className: "thinking", textContent: "Thinking…" }));
  panel.hidden = false;
  button.ariaExpanded = "true";
  const response = await ask(address("hint"));
  const answer = response?.ok ? await response.json() : null;
  const trouble = answer ? "" : response ? await complaint(response) : "The advisor cannot be reached.";
  if (askedAt !== revision) return;
  if (!answer) body.firstElementChild.textContent = trouble;
  else if (answer.revision !== revision) close();
  else body.innerHTML = answer.html;
  if (!panel.hidden) one("h2", panel).focus();
}

/** @param {string} [why] */
function stop(why) {
  if (banner.hidden) return;
  if (banner.contains(document.activeElement)) button.focus();
  playing++;
  banner.hidden = true;
  if (why) notify(why);
}

/** @param {string} span "fight" or "dungeon". */
async function autoPlay(span) {
  close();
  const spell = ++playing;
  one("span", banner).textContent = "The advisor is playing.";
  banner.hidden = false;
  one("button", banner).focus();
  while (spell === playing) {
    const rested = new Promise((resume) => setTimeout(resume, PACE_MS));
    const response = await ask(address("auto", { span }));
    if (!response?.ok) return stop(response ? await complaint(response) : "Auto-play has stopped.");
    const { move, revision } = await response.json();
    await rested;
    if (spell !== playing) return;
    if (!move) return stop(facts.mode === "over" ? "" : "Auto-play has stopped: over to you.");
    one("span", banner).textContent = move.label;
    const trouble = await new Promise((settle) => {
      const order = new URLSearchParams({ choice: move.id });
      if (!send(order, () => settle(""), { revision, refused: settle, lost: settle })) settle("Over to you.");
    });
    if (trouble) return stop(trouble);
  }
}

button.addEventListener("click", () => (panel.hidden ? openHint() : close()));
on("click", "#advice .close", close);
on("click", "[data-auto]", ({ dataset }) => autoPlay(dataset.auto));
on("click", "#autoplay button", () => stop());
// A move of the player's own takes the game back.
addEventListener("submit", () => stop(), { capture: true });
on("click", "[data-choice]", () => stop());
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  close();
  stop();
});
whenShown(() => askedAt && askedAt !== facts.revision && close());
setTimeout(() => facts.mode === "over" || fetch(address("advisor"), { method: "POST" }).catch(() => {}), READY_AFTER_MS);
