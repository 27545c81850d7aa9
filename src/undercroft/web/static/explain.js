// Lists the rule behind each card on the bar. A card's tooltip says the same, but a finger cannot hover.

import { all, on, one } from "./shared.js";

/** @param {string} tag @param {string} textContent */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

on("click", "[data-explain]", () => {
  /** @type {Map<string, string[]>} Cards that share a rule, such as two doors, share an entry. */
  const names = new Map();
  for (const card of all(".bar [data-card]").filter((each) => each.title)) {
    names.set(card.title, [...(names.get(card.title) ?? []), one("b", card).textContent]);
  }
  one("#cards-explained").replaceChildren(...[...names].flatMap(([rule, cards]) => [element("dt", cards.join(", ")), element("dd", rule)]));
  one("#explained").showModal();
  one("#explained").scrollTop = 0;
});
