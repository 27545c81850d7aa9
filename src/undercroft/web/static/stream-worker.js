// A SharedWorker: one event stream for all of a browser's tabs. A browser allows only six connections to a
// server, so a stream for each tab would leave none for moves.

/** @type {Map<MessagePort, string>} Each tab, with the game that it shows. */
const tabs = new Map();
/** @type {EventSource | undefined} */
let stream;
let retry = 0;

/** @param {object} message */
const tellAll = (message) => tabs.forEach((_, port) => port.postMessage(message));

function connect() {
  clearTimeout(retry);
  stream?.close();
  if (!tabs.size) return;
  const games = [...new Set(tabs.values())].map((game) => ["game", game]);
  stream = new EventSource(`/api/events?${new URLSearchParams(games)}`);
  stream.onmessage = (event) => tellAll(JSON.parse(event.data));
  stream.onerror = () => {
    stream?.close();
    tellAll({ dropped: true });
    retry = setTimeout(connect, 1000);
  };
}

/** @param {MessageEvent} event */
self.onconnect = ({ ports: [port] }) => {
  port.onmessage = ({ data: game }) => {
    if (game) tabs.set(port, game);
    else tabs.delete(port);
    connect();
  };
};
