// Keeps what is typed in any form, for this game and seat, until the server has accepted it.

import { facts } from "../facts.js";
import { all, on, one, recall, remember } from "../shared.js";

/** @typedef {{values: Record<string, string>, sentOn?: number}} Draft `sentOn` is the revision of an unanswered sending. */

const MOST_DRAFTS = 40;
const place = `drafts:${document.body.dataset.game}:${facts.seat}`;

/** @returns {Record<string, Draft>} By the command's id, oldest first. */
function drafts() {
  try {
    return JSON.parse(recall(place)) ?? {};
  } catch {
    return {};
  }
}

/** @param {HTMLFormElement} form @returns {string} */
const commandOf = (form) => one("[name=choice]", form)?.value ?? "";

/** @param {HTMLFormElement} form @param {Draft | null} draft */
function keep(form, draft) {
  const kept = Object.entries(drafts()).filter(([command]) => command !== commandOf(form));
  if (draft) kept.push([commandOf(form), draft]);
  remember(place, JSON.stringify(Object.fromEntries(kept.slice(-MOST_DRAFTS))));
}

/** @param {HTMLFormElement} form @returns {Draft} */
const draftOf = (form) => drafts()[commandOf(form)] ?? { values: {} };

/** @param {boolean} unfold Whether to open the folds that hide a draft. */
export function restoreDrafts(unfold = false) {
  const kept = drafts();
  for (const input of all("[data-draft]")) {
    const value = kept[commandOf(input.form)]?.values[input.name];
    if (value === undefined || input.value === value || input === document.activeElement) continue;
    if (input.options && ![...input.options].some((option) => option.value === value)) continue;
    input.value = value;
    for (let fold = input.closest("details"); unfold && fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
}

/**
 * The revision to send a form on. Sent again unchanged after no answer, it names the same one, so that the
 * server can tell a repeat.
 * @param {HTMLFormElement} form
 */
export const revisionFor = (form) => draftOf(form).sentOn ?? facts.revision;

/** @param {HTMLFormElement} form @param {number} [sentOn] With none, it has been answered. */
export function markSent(form, sentOn) {
  if (one("[data-draft]", form)) keep(form, { values: draftOf(form).values, sentOn });
}

/**
 * What was typed while it was on its way stays. So do a sticky form's picks: a whisper goes on as one.
 * @param {HTMLFormElement} form @param {URLSearchParams} sent
 */
export function clearDraft(form, sent) {
  const stays = all("[data-draft]", form).filter((input) =>
    input.options && "sticky" in form.dataset || input.value !== sent.get(input.name)?.replaceAll("\r\n", "\n"));
  const values = Object.fromEntries(stays.map((input) => [input.name, input.value]));
  form.reset();
  stays.forEach((input) => (input.value = values[input.name]));
  keep(form, stays.length ? { values } : null);
}

on("input", "[data-draft]", ({ form, name, value }) => keep(form, { values: { ...draftOf(form).values, [name]: value } }));
