// A drama that runs in `callboard studio` or `callboard serve --listen`, which a screen only watches.

/** @import { Frame, StageSet } from "../types.js" */

/** Half a tick, so that none is missed. */
const POLL_MILLISECONDS = 50;
const RETRY_MILLISECONDS = 1_000;

/**
 * The socket for an address that either command prints.
 * @param {string} address
 */
export function socketOf(address) {
  const url = new URL(address);
  if (url.protocol.startsWith("http")) {
    url.protocol = url.protocol.replace("http", "ws");
    url.pathname = "/socket";
  }
  url.hash = "";
  return url;
}

/**
 * Watches for as long as the page is open. The set is given again whenever the story has been edited.
 * @param {URL} socketAddress
 * @param {{onSet: (set: StageSet) => void, onFrame: (frame: Frame) => void, onLost: () => void}} watcher
 */
export function watch(socketAddress, watcher) {
  const socket = new WebSocket(socketAddress);
  const ask = (/** @type {string} */ method) => socket.send(JSON.stringify({ jsonrpc: "2.0", id: method, method }));
  let fingerprint = "";

  socket.onopen = () => ask("stage.set");
  socket.onmessage = ({ data }) => {
    const { id, result, error } = JSON.parse(data);
    if (error) {
      console.error(error.message);
      socket.close();
    } else if (id === "stage.set") {
      fingerprint = result.fingerprint;
      watcher.onSet(result);
      ask("stage.frame");
    } else if (id === "stage.frame" && result.fingerprint !== fingerprint) {
      ask("stage.set");
    } else if (id === "stage.frame") {
      watcher.onFrame(result);
      setTimeout(ask, POLL_MILLISECONDS, "stage.frame");
    }
  };
  socket.onclose = () => {
    watcher.onLost();
    setTimeout(watch, RETRY_MILLISECONDS, socketAddress, watcher);
  };
}
