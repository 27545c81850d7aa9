// Talks to the server, one request at a time. Every move names the revision that it was made on, so sending it
// again can never make it twice.

import { endWarning, facts, notify, show, warn } from "./facts.js";
import { one } from "./shared.js";

const RETRIES = 3;
const game = document.body.dataset.game ?? "";
let queue = Promise.resolve();
let moving = 0;
let shutOut = false;

/** @param {string} route @param {Record<string, string>} [more] */
export function address(route, more = {}) {
  const seat = new URL(one("#act").getAttribute("action"), location.href).searchParams.get("seat") ?? "";
  const query = new URLSearchParams({ seat, was: facts.seat, after: String(facts.revision), ink: facts.ink, ...more });
  return `/games/${encodeURIComponent(game)}/${route}?${query}`;
}

/** @param {string} url @param {URLSearchParams} [body] @returns {Promise<Response | null>} Null if it is unreachable. */
export async function ask(url, body) {
  const request = { method: body ? "POST" : "GET", body, headers: { accept: "application/json" } };
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(15000) }).catch(() => null);
  const reached = response && ![502, 504].includes(response.status) ? response : null;
  if (!shutOut) one("#offline").textContent = reached ? "" : "The connection is lost. Every move so far is saved. If Undercroft was stopped, start it again.";
  return reached;
}

/** @param {Response} response */
export const complaint = async (response) => (await response.json().catch(() => ({}))).error ?? "Something went wrong on the server.";

/** @param {() => Promise<void>} job */
const inTurn = (job) => (queue = queue.then(job).catch((error) => notify(String(error))));

async function fetchNews() {
  const response = await ask(address("frame"));
  if (response?.status === 200) {
    endWarning(); // A move that got no answer may have been made after all.
    show(await response.json());
  } else if (response && [401, 403, 404].includes(response.status)) {
    shutOut = true;
    one("#offline").textContent = await complaint(response);
  }
}

/** @param {number} [revision] The latest, if it is known. */
export function catchUp(revision) {
  inTurn(async () => {
    if (shutOut && !(Number(revision) > 0)) return;
    shutOut = false;
    if (revision !== facts.revision || one("#offline").textContent) await fetchNews();
  });
}

/**
 * @param {URLSearchParams} order @param {() => void} [accepted]
 * @param {object} [how]
 * @param {boolean} [how.rapid] Whether it waits its turn behind a move still on its way. Any other is dropped.
 * @param {number} [how.revision] For a move that was sent before, and never answered: the one that it named then.
 * @param {(why: string) => void} [how.refused]
 * @param {(why: string) => void} [how.lost] For one that got no answer, and so may or may not have been made.
 * @returns {boolean} Whether it will be sent.
 */
export function send(order, accepted, { rapid = false, revision = facts.revision, refused, lost = warn } = {}) {
  if (moving && !rapid) return false;
  moving++;
  order.set("revision", String(revision));
  document.body.setAttribute("aria-busy", "true");
  inTurn(async () => {
    if (rapid && facts.mode === "over") return;
    if (rapid) order.set("revision", String(facts.revision));
    let response = null;
    for (let attempt = 0; !response && attempt <= RETRIES; attempt++) {
      if (attempt) await new Promise((resume) => setTimeout(resume, 500 * attempt));
      response = await ask(address("act"), order);
    }
    if (!response) return lost("That move did not get through. Make it again once the connection is back.");
    if (response.ok) {
      endWarning();
      accepted?.();
      return show(await response.json());
    }
    const tell = refused ?? (response.status >= 500 ? warn : notify);
    if (response.status !== 409) return tell(await complaint(response));
    tell("The game had moved on elsewhere, so that was not done. This is how it stands now.");
    await fetchNews();
  }).then(() => {
    if (!--moving) document.body.removeAttribute("aria-busy");
  });
  return true;
}
