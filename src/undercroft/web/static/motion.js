// Brief animations. The page already shows the result, so none of them holds anything up.

import { calm } from "./camera.js";
import { all, one } from "./shared.js";

const SQUARE = 100;
const SVG = "http://www.w3.org/2000/svg";

/** @typedef {[x: number, y: number]} Point */

/** @param {string} mark */
const figure = (mark) => all("[data-figure]").find((each) => each.dataset.figure === mark);

/** @param {string} mark @param {Point[]} path @param {number} delay */
function slide(mark, path, delay) {
  const [endX, endY] = path[path.length - 1];
  const frames = path.map(([x, y]) => ({ transform: `translate(${(x - endX) * SQUARE}px, ${(y - endY) * SQUARE}px)` }));
  figure(mark)?.animate(frames, { duration: Math.min(350, 90 * path.length), delay, fill: "backwards", easing: "ease-out" });
}

/** @param {Point} square @param {string} words @param {string} tone @param {number} delay */
function float([x, y], words, tone, delay) {
  const text = document.createElementNS(SVG, "text");
  text.textContent = words;
  text.setAttribute("class", `float ${tone}`);
  text.setAttribute("x", String((x + 0.5) * SQUARE));
  text.setAttribute("y", String((y + 0.5) * SQUARE));
  one("#floats").append(text);
  const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0, transform: "translateY(-55px)" }];
  text.animate(frames, { duration: 800, delay }).onfinish = () => text.remove();
}

/** @param {string} mark @param {number} delay */
function shake(mark, delay) {
  const frames = [0, -7, 6, -3, 0].map((across) => ({ translate: `${across}px` }));
  figure(mark)?.animate(frames, { duration: 220, delay });
}

/** @param {any[]} motions The move's events. @param {Point | null} hero */
export function animate(motions, hero) {
  if (calm.matches || !hero) return;
  motions.forEach((event, index) => {
    const delay = Math.min(300, index * 70);
    if (event.kind === "hero-moved" && String(event.path.at(-1)) === String(hero)) slide("@", event.path, 0);
    if (event.kind === "monster-moved") slide(event.letter, event.path, delay);
    if (event.kind === "monster-hurt") {
      float(event.square, event.after ? `−${event.damage}` : "slain", "good", delay);
      shake(event.letter, delay);
    }
    if (event.kind === "hero-hurt") {
      float(hero, event.lost ? `−${event.lost}` : "blocked", event.lost ? "bad" : "good", delay);
      if (event.lost) shake("@", delay);
    }
    if (event.kind === "figure-moved" && !motions.slice(index + 1).some((later) => later.path && later.mark === event.mark)) {
      slide(event.mark, motions.flatMap((each) => (each.mark === event.mark && each.path) || []), delay);
    }
    if (event.kind === "figure-hurt") {
      float(event.square, event.after ? `−${event.damage}` : "down", event.friendly ? "bad" : "good", delay);
      shake(event.mark, delay);
    }
    if (event.kind === "recovered") float(hero, `+${event.after - event.before} ${event.what}`, "good", delay);
  });
}

/** Outlines squares: the area that a choice would affect, or its target. @param {string} squares As "x,y x,y". */
export function highlight(squares) {
  const outlines = squares.split(" ").filter(Boolean).map((square) => {
    const [x, y] = square.split(",").map(Number);
    const outline = document.createElementNS(SVG, "rect");
    Object.entries({ x: x * SQUARE + 4, y: y * SQUARE + 4, width: 92, height: 92, rx: 6 })
      .forEach(([name, value]) => outline.setAttribute(name, String(value)));
    return outline;
  });
  one("#area").replaceChildren(...outlines);
}
