// Shows a newcomer one tip at a time, and each only until it is dismissed.

import { all, on, one, recall, remember } from "./shared.js";

export function showTip() {
  const seen = recall("tips").split(" ");
  const next = all("[data-tip]").find((tip) => !seen.includes(tip.dataset.tip));
  all("[data-tip]").forEach((tip) => (tip.hidden = tip !== next));
  if (next && matchMedia("(pointer: coarse)").matches) {
    const words = one("span", next);
    words.textContent = words.textContent.replace(/\bClick\b/g, "Tap").replace(/\bclick\b/g, "tap");
  }
}

export function dismissTip() {
  const tip = one("[data-tip]:not([hidden])");
  if (tip) remember("tips", `${recall("tips")} ${tip.dataset.tip}`);
}

on("click", "[data-dismiss]", () => {
  dismissTip();
  showTip();
});
on("click", "[data-tips-again]", () => {
  remember("tips", "");
  showTip();
  one("#menu").close();
});
