// Clicks that mean the same at every kind of table.

import { on, one } from "./shared.js";

const DOUBLE_CLICK_MS = 350;
let lastClick = 0;

// The first click of a double click has already changed the page, so the second must land on nothing.
addEventListener("click", (event) => {
  const repeated = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS;
  const moves = event.target instanceof Element && event.target.closest("[data-choice], [name=choice], [name=do], [data-card]");
  if (repeated && moves && !moves.hasAttribute("data-rapid")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) lastClick = event.timeStamp;
}, { capture: true });

on("click", "[data-opens]", (button) => one(`#${button.dataset.opens}`).showModal());
on("click", "dialog", (dialog, event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  if (event.target === dialog && outside) dialog.close();
});
