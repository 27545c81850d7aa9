// What a game's page knows of its game, and how it tells its visitor.

import { on, one } from "./shared.js";

/**
 * @typedef {object} Facts
 * @property {number} revision
 * @property {string} seat
 * @property {string} mode
 * @property {string} ink Digests of what the page has, which the server leaves out if it is unchanged.
 * @property {import("./camera.js").Box | null} bounds
 * @property {import("./camera.js").Box | null} focus
 * @property {[number, number] | null} hero
 * @property {string} title
 * @property {boolean} [held] At a role-playing table: whether posts must wait, as they do for a die's face.
 * @property {{left: number, running: boolean, choice: string} | null} countdown
 * @typedef {Facts & {regions: Record<string, string>, log: string, followsOn: boolean, motions: any[]}} Update
 */

/** @type {Facts} */
export let facts = JSON.parse(document.body.dataset.facts ?? "");

/** @type {(update: Update, spared: string[]) => void} */
let paint = () => {};

/** @param {typeof paint} painter What puts each update into this kind of page. */
export function paintWith(painter) {
  paint = painter;
}

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher Called after each update. */
export function whenShown(watcher) {
  watchers.push(watcher);
}

/** @param {Update} update @param {string[]} [spared] Regions to leave as they are. */
export function show(update, spared = []) {
  facts = update;
  paint(update, spared);
  for (const watcher of watchers) watcher();
}

/** For a screen reader. @param {string} words */
export function speak(words) {
  one("#spoken").replaceChildren(words.trim());
}

let noticeTimer = 0;

/** Shown for as long as it takes to read. @param {string} words */
export function notify(words) {
  one("#notice").textContent = words;
  one("#notice").classList.remove("lasting");
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (one("#notice").textContent = ""), Math.max(5000, 60 * words.length));
}

/** For trouble that the player must see to: it stays until it is clicked, or a move gets through. @param {string} words */
export function warn(words) {
  notify(words);
  one("#notice").classList.add("lasting");
  clearTimeout(noticeTimer);
}

export function endWarning() {
  if (one("#notice.lasting")) notify("");
}

on("click", "#notice", endWarning);
