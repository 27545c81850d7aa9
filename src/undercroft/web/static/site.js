// The pages other than the table. A live form asks the server for its page again at each change.

import { all, on, one } from "./shared.js";

let latest = 0;

/** @param {HTMLFormElement} form @param {string[]} resets The fields to hand back to their defaults. */
async function refresh(form, resets) {
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  [...resets, "once"].forEach((name) => query.delete(name));
  const turn = ++latest;
  const address = `${form.dataset.live}?${query}`;
  const response = await fetch(address).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (turn !== latest || !response?.ok) return;
  const focused = document.activeElement?.id;
  for (const part of all("[data-refreshed]")) {
    const fresh = one(`#${part.id}`, page);
    if (fresh.innerHTML !== part.innerHTML || resets.length) part.replaceChildren(...fresh.childNodes);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  history.replaceState(null, "", address);
}

on("input", "form[data-live]", (form, event) => {
  if (event.target.type === "text") return; // A name or a seed changes nothing else.
  refresh(form, event.target.closest("[data-resets]")?.dataset.resets.split(" ") ?? []);
});

on("focusin", "input[readonly]", (input) => input.select());
