// The lab's pages: the simulator's form, and waiting for results.

import { all, on, one } from "./shared.js";

const POLL_MS = 400;
const form = one(".simulator");

function countGames() {
  const setUps = all(".ticks").reduce((product, group) => product * Math.max(1, all(":checked", group).length), 1);
  const games = setUps * Number(form.elements.games.value);
  one("output", form).value = setUps > 1 ? `${setUps.toLocaleString()} set-ups, ${games.toLocaleString()} games in all` : "";
}

on("click", "[data-tick-all]", (button) => {
  const boxes = all("input", button.parentElement);
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  countGames();
});
on("input", ".simulator", countGames);
if (form) countGames();

const pause = (/** @type {number} */ milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Asks again and again until the answer says that the page has changed. @param {string} url @param {(data: any) => boolean} isDone */
async function reloadWhen(url, isDone) {
  for (;;) {
    const response = await fetch(url, { headers: { accept: "application/json" } }).catch(() => null);
    if (response && (!response.ok || isDone(await response.json()))) return location.reload();
    await pause(response ? POLL_MS : 2000);
  }
}

const [bar, waiting] = [one("[data-polls]"), one("[data-awaits]")];
if (waiting) reloadWhen(waiting.dataset.awaits, () => true);
if (bar) {
  reloadWhen(bar.dataset.polls, ({ played, done }) => {
    bar.value = one("output").value = played;
    return done;
  });
}
