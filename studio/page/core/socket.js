// JSON-RPC over the studio's WebSocket, which is opened again whenever it is lost. The page's address says
// which seat it has, so that a reload keeps it.

/** @import { Frame, SeatFrame } from "./types.js" */

const RETRY_MILLISECONDS = 1000;

/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;
/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const awaited = new Map();

/** @param {{opened: () => void, closed: () => void, frame: (frame: Frame | SeatFrame) => void}} listener */
export function connect(listener) {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onopen = listener.opened;
  socket.onmessage = ({ data }) => {
    const { id, method, params, result, error } = JSON.parse(data);
    if (method === "studio.frame") listener.frame(params);
    else if (error) awaited.get(id)?.reject(new Error(error.message));
    else awaited.get(id)?.resolve(result);
    awaited.delete(id);
  };
  socket.onclose = () => {
    awaited.forEach(({ reject }) => reject(notConnected()));
    awaited.clear();
    listener.closed();
    setTimeout(() => connect(listener), RETRY_MILLISECONDS);
  };
}

/**
 * @param {string} method
 * @param {object} [params]
 * @returns {Promise<any>} The method's result. An error reply rejects it.
 */
export function call(method, params = {}) {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    if (send({ id, method, params })) awaited.set(id, { resolve, reject });
    else reject(notConnected());
  });
}

/** @param {string} method */
export function notify(method) {
  send({ method });
}

/** @param {object} request */
function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ jsonrpc: "2.0", ...request }));
  return true;
}

function notConnected() {
  return new Error("the studio is not running");
}
