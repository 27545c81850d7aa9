// Pans and zooms the map, and keeps it on the hero.

import { on, one } from "./shared.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{x: number, y: number, scale: number}} Pose The map's point at the window's middle; pixels per unit. */

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const map = one("#map");
const frame = one("#window");
const [FARTHEST, NEAREST, COMFORTABLE] = [0.04, 2, 0.95];
const [SQUARE, FINGER] = [100, 42]; // In the map's units, and in pixels.

/** @type {Pose} */ let pose = { x: 0, y: 0, scale: 1 };
/** @type {{focus: Box, bounds: Box, mover: number[] | null} | null} */ let subject = null;
let zoom = 1; // The player's own liking, kept from room to room.
let whole = false;
let glide = 0;

function draw() {
  const [outer, inner] = [map.getBoundingClientRect(), frame.getBoundingClientRect()];
  const left = pose.x - (inner.left + inner.width / 2 - outer.left) / pose.scale;
  const top = pose.y - (inner.top + inner.height / 2 - outer.top) / pose.scale;
  map.setAttribute("viewBox", `${left} ${top} ${outer.width / pose.scale} ${outer.height / pose.scale}`);
}

/** @param {Pose} goal @param {boolean} smoothly */
function goTo(goal, smoothly) {
  cancelAnimationFrame(glide);
  const [from, started] = [pose, performance.now()];
  const step = () => {
    const time = smoothly && !calm.matches ? Math.min(1, (performance.now() - started) / 280) : 1;
    const mix = (/** @type {keyof Pose} */ key) => from[key] + (goal[key] - from[key]) * (1 - (1 - time) ** 3);
    pose = { x: mix("x"), y: mix("y"), scale: mix("scale") };
    draw();
    if (time < 1) glide = requestAnimationFrame(step);
  };
  step();
}

/** @param {number} scale */
const limited = (scale) => Math.max(FARTHEST, Math.min(NEAREST, scale));

/** @param {boolean} smoothly */
function refit(smoothly) {
  if (!subject || !frame.clientWidth) return;
  const [left, top, width, height] = whole ? subject.bounds : subject.focus;
  const room = frame.getBoundingClientRect();
  const fit = Math.min(COMFORTABLE, room.width / width, room.height / height);
  const mover = whole ? null : subject.mover;
  const scale = limited(whole ? fit : Math.max(fit, mover ? FINGER / SQUARE : 0) * zoom);
  let [x, y] = [left + width / 2, top + height / 2];
  if (mover) [x, y] = [keeping(mover[0], x, room.width / scale), keeping(mover[1], y, room.height / scale)];
  goTo({ x, y, scale }, smoothly);
}

/**
 * Along one axis: the nearest to `middle` from which a square and its neighbours are in sight.
 * @param {number} square @param {number} middle @param {number} span
 */
function keeping(square, middle, span) {
  const [at, slack] = [(square + 0.5) * SQUARE, Math.max(0, span / 2 - 1.5 * SQUARE)];
  return Math.max(at - slack, Math.min(at + slack, middle));
}

/**
 * @param {{focus: Box | null, bounds: Box | null, mode: string}} facts
 * @param {number[] | null} mover The square of a figure that a finger is to move. Squares are kept big enough for that.
 */
export function follow({ focus, bounds, mode }, mover = null) {
  if (!focus || !bounds) return void (subject = null);
  const [first, moved] = [!subject, String([focus, mover]) !== String([subject?.focus, subject?.mover])];
  subject = { focus, bounds, mover };
  one("#overview").setAttribute("viewBox", bounds.join(" "));
  if (moved || mode === "over") {
    whole = mode === "over";
    refit(!first);
  }
}

/** @param {number} across @param {number} down In pixels. */
export function pan(across, down) {
  goTo({ ...pose, x: pose.x + across / pose.scale, y: pose.y + down / pose.scale }, false);
}

/** @param {number} factor @param {{clientX: number, clientY: number}} [about] The point that stays put. */
function magnify(factor, about) {
  const scale = limited(pose.scale * factor);
  const room = frame.getBoundingClientRect();
  const shift = 1 / pose.scale - 1 / scale;
  const across = about ? about.clientX - room.left - room.width / 2 : 0;
  const down = about ? about.clientY - room.top - room.height / 2 : 0;
  if (!whole) zoom *= scale / pose.scale;
  goTo({ x: pose.x + across * shift, y: pose.y + down * shift, scale }, !about);
}

on("click", "[data-camera]", ({ dataset: { camera } }) => {
  if (camera === "in" || camera === "out") return magnify(camera === "in" ? 1.3 : 1 / 1.3);
  whole = camera === "whole" && !whole;
  if (camera === "follow") zoom = 1;
  refit(true);
});

map.addEventListener("wheel", (/** @type {WheelEvent} */ event) => {
  event.preventDefault();
  magnify(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 500), event);
}, { passive: false });

/** @type {Map<number, PointerEvent>} */
const fingers = new Map();
let dragged = 0;

/** Whether the last press was a drag, and so no click. */
export const wasDragged = () => dragged > 8;

map.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
  if (!fingers.size) dragged = 0;
  fingers.set(event.pointerId, event);
});
addEventListener("pointermove", (event) => {
  const before = fingers.get(event.pointerId);
  if (!before) return;
  const other = [...fingers.values()].find((finger) => finger !== before);
  const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  dragged += apart(event, before);
  if (other) magnify(apart(event, other) / (apart(before, other) || 1), other);
  else if (wasDragged()) pan(before.clientX - event.clientX, before.clientY - event.clientY);
  fingers.set(event.pointerId, event);
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => fingers.delete(/** @type {PointerEvent} */ (event).pointerId));
}

new ResizeObserver(() => {
  draw();
  refit(true);
}).observe(frame);
