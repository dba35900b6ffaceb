// The studio's page. Frames from the server and the user's own choices go into the store, and every change to the
// store draws the whole page again.

import { refreshDetails } from "./core/details.js";
import { render } from "./core/dom.js";
import { connect, notify } from "./core/socket.js";
import { onChange, present, receive, update } from "./core/store.js";
import { app } from "./frame/app.js";
import { seatName } from "./frame/header.js";
import { listenForKeys } from "./frame/keys.js";

const root = /** @type {HTMLElement} */ (document.getElementById("studio"));

onChange(() => {
  const show = present();
  render(root, [app(show)]);
  if (show) {
    document.title = `${show.story.title || "Untitled"} · ${show.seat ? seatName(show) : "Callboard studio"}`;
    refreshDetails(show);
  }
});

connect({
  opened() {
    update({ isConnected: true });
    notify("studio.watch");
  },
  closed: () => update({ isConnected: false }),
  frame: receive,
});
listenForKeys();
update({});
