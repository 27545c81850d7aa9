// Steps through a finished or unfinished game.

import { show } from "./facts.js";
import { address, ask } from "./server.js";
import { on, one } from "./shared.js";

const slider = one(".reel [name=move]");
let shown = slider.valueAsNumber;
let busy = false;
let timer = 0;

async function catchUpWithSlider() {
  if (busy) return;
  busy = true;
  while (shown !== slider.valueAsNumber) {
    const move = slider.valueAsNumber;
    const response = await ask(address("replay", { move: String(move), from: String(shown) }));
    if (!response?.ok) break;
    show(await response.json(), ["bar"]);
    one(".reel output").value = shown = move;
  }
  busy = false;
}

/** @param {number} moves */
function step(moves) {
  slider.valueAsNumber += moves;
  if (slider.value === slider.max) run(false);
  catchUpWithSlider();
}

/** @param {boolean} running */
function run(running) {
  clearInterval(timer);
  timer = running ? setInterval(step, 650, 1) : 0;
  one("[data-run]").setAttribute("aria-pressed", String(running));
}

on("input", ".reel [name=move]", catchUpWithSlider);
on("click", "[data-step]", (button) => step(Number(button.dataset.step)));
on("click", "[data-run]", () => run(!timer));
