// Runs a game's timer on the page, and tells the rules when it runs out.

import { facts } from "./facts.js";
import { send } from "./server.js";
import { all } from "./shared.js";

const TICK_MS = 100;
/** @type {typeof facts | null} */ let known = null;
let ends = 0;
let told = false;

setInterval(() => {
  const timer = facts.countdown;
  if (!timer?.running) return;
  if (facts !== known) [known, ends, told] = [facts, performance.now() + timer.left, false];
  const seconds = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  for (const face of all("[data-countdown]")) face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (!seconds && timer.choice && !told) told = send(new URLSearchParams({ choice: timer.choice }));
}, TICK_MS);
