// The log: adds what is new, fetches what is earlier, and marks where this seat had read up to.

import { facts, speak } from "../facts.js";
import { address, ask } from "../server.js";
import { all, on, one, recall, remember } from "../shared.js";
import { localiseTimes } from "./times.js";

const MOST_PAGES_UNASKED = 5;
const MOST_ENTRIES_LIVE = 3; // More than this at once, and the reader was not there to see them.
const WAKING_MS = 3000;
const [log, scroll, toLatest] = [one("#log"), one("#scroll"), one("#to-latest")];
const replaying = "replay" in document.body.dataset;
const place = `read:${document.body.dataset.game}:${facts.seat}`;
const divider = Object.assign(document.createElement("p"), { className: "unread", textContent: "New since your last visit" });
let following = true; // Whether the reader is at the end, and so should be kept there.
let returned = -WAKING_MS;
let fetching = Promise.resolve(true);

/** @param {HTMLElement | null} entry */
const numberOf = (entry) => Number(entry?.dataset.entry ?? 0);
const firstNumber = () => numberOf(one("[data-entry]", log));

export function toEnd() {
  following = true;
  scroll.scrollTop = scroll.scrollHeight;
  toLatest.hidden = true;
}

/** As the server does within one batch of entries: an undo or a strike may be meant for an earlier batch. */
function crossOut() {
  const struck = new Set();
  let undos = 0;
  for (const entry of all("[data-entry]", log).reverse()) {
    const undone = undos > 0 && ["move", "abandon"].includes(entry.dataset.kind);
    undos += Number(entry.dataset.kind === "undo") - Number(undone);
    mark(entry, "undone", undone);
    if (!undone) all("[data-strikes]", entry).forEach((line) => struck.add(line.dataset.strikes));
    for (const roll of all("[data-roll]", entry)) mark(roll, "struck", !undone && struck.has(roll.dataset.roll));
  }
}

/** @param {HTMLElement} element @param {string} state @param {boolean} holds */
function mark(element, state, holds) {
  if (element.classList.contains(state) === holds) return;
  element.classList.toggle(state, holds);
  one(`.${state}-tag`, element)?.toggleAttribute("hidden", !holds);
}

function tidy() {
  crossOut();
  localiseTimes();
  if (!replaying) one("#earlier").hidden = firstNumber() <= 1;
}

/** @returns {Promise<boolean>} Whether any came. */
function fetchEarlier() {
  const before = firstNumber();
  return (fetching = fetching.then(async () => {
    if (before !== firstNumber()) return true; // Whoever asked first has fetched them.
    const response = before > 1 ? await ask(address("log", { before: String(before) })) : null;
    const page = response?.ok ? await response.json().catch(() => null) : null;
    if (!page || before !== firstNumber()) return false;
    const fromEnd = scroll.scrollHeight - scroll.scrollTop;
    log.insertAdjacentHTML("afterbegin", page.log);
    tidy();
    scroll.scrollTop = scroll.scrollHeight - fromEnd;
    return firstNumber() < before;
  }));
}

/** @param {number} number The log is to have no gap after this entry, unless that is very far back. */
async function reachBack(number) {
  for (let pages = 0; pages < MOST_PAGES_UNASKED && firstNumber() > number + 1; pages++) {
    if (!(await fetchEarlier())) return;
  }
}

/** Shows the divider before what has not been read, if there is any, and counts all as read. */
export async function greet() {
  if (replaying || document.hidden) return;
  const read = Number(recall(place));
  remember(place, String(facts.revision));
  if (!read || read >= facts.revision) return;
  await reachBack(read);
  const first = all("[data-entry]:not([hidden])", log).find((entry) => numberOf(entry) > read);
  if (!first) return;
  first.before(divider);
  if (following) scroll.scrollTop = divider.offsetTop - 40;
  noteScroll();
}

/** @param {import("../facts.js").Update} update */
export function addToLog({ log: html, followsOn, revision }) {
  const last = numberOf(all("[data-entry]", log).at(-1));
  all(".new", log).forEach((entry) => entry.classList.remove("new"));
  if (!followsOn) log.replaceChildren();
  log.insertAdjacentHTML("beforeend", html);
  tidy();
  const news = all("[data-entry]:not([hidden])", log).filter((entry) => numberOf(entry) > last);
  // Catching up is quiet: only a single new entry tumbles its dice, or is read out.
  if (followsOn && revision === last + 1 && news.length) {
    news[0].classList.add("new");
    speak(news[0].innerText);
  } else if (news.length) speak("There are new entries in the log.");
  if (following || replaying) toEnd();
  else if (news.length) toLatest.hidden = false;
  if (replaying) return;
  if (!followsOn) reachBack(last);
  if (revision > last + MOST_ENTRIES_LIVE || performance.now() < returned + WAKING_MS) greet();
  else if (!document.hidden) remember(place, String(revision));
}

function noteScroll() {
  following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
  toLatest.hidden = following;
}

let height = 0;
// A pick that opens takes space from the log, and that scroll is not the reader's.
scroll.addEventListener("scroll", () => scroll.clientHeight === height && noteScroll());
new ResizeObserver(() => {
  height = scroll.clientHeight;
  if (following) toEnd();
}).observe(scroll);
document.addEventListener("visibilitychange", () => {
  returned = performance.now();
  greet();
});
on("click", "#to-latest", toEnd);
on("click", "#earlier button", async () => {
  await fetchEarlier();
  if (one("#earlier").hidden) scroll.focus({ preventScroll: true });
});
tidy();
toEnd();
