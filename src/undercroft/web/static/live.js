// Hears when the game may have changed: through the shared stream, or where there is none, by polling.

const POLL_MS = 2000;
const SAFETY_POLL_MS = 20000; // In case the stream hangs without saying so.

/**
 * @param {string} game
 * @param {(revision?: number) => void} check Called with the game's revision, or with none if that is unknown.
 */
export function watch(game, check) {
  let interval = SAFETY_POLL_MS;
  try {
    const worker = new SharedWorker("/static/stream-worker.js");
    worker.onerror = () => (interval = POLL_MS);
    worker.port.onmessage = ({ data }) => (data.dropped || data.id === game) && check(data.revision);
    worker.port.postMessage(game);
    addEventListener("pagehide", () => worker.port.postMessage(null));
    addEventListener("pageshow", (event) => event.persisted && worker.port.postMessage(game));
  } catch {
    interval = POLL_MS;
  }
  let last = Date.now();
  setInterval(() => {
    if (document.hidden || Date.now() - last < interval - 100) return;
    last = Date.now();
    check();
  }, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", () => check());
}
