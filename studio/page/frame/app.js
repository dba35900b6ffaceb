// The page as a whole.

/** @import { Show } from "../core/types.js" */
import { classes, h } from "../core/dom.js";
import { ui } from "../core/store.js";
import { stage } from "../stage/stage.js";
import { hasLongGroup } from "../station/panel.js";
import { dialogs } from "./dialogs.js";
import { header, seatHeader } from "./header.js";
import { mistakes, notices } from "./notices.js";
import { prompt } from "./prompt.js";
import { sidePanel } from "./tabs.js";
import { timeline } from "./timeline.js";
import { transcript } from "./transcript.js";

/** @param {?Show} show */
export function app(show) {
  if (!show) return h("p", { class: "connecting" }, "Connecting to the studio…");
  return show.seat ? seatsPage(show) : instructorsPage(show);
}

/** @param {Show} show */
function seatsPage(show) {
  return h(
    "div",
    { class: "app seat" },
    seatHeader(show),
    h(
      "main",
      {},
      h("div", { class: "front" }, notices(show), stage(show)),
      h("div", { class: "card script" }, transcript(show), prompt(show)),
    ),
  );
}

/** @param {Show} show */
function instructorsPage(show) {
  return h(
    "div",
    { class: "app" },
    header(show),
    h(
      "main",
      { class: classes(hasLongGroup(show) && "operating") },
      h(
        "div",
        { class: "front" },
        notices(show),
        mistakes(show.edition),
        stage(show),
        h(
          "div",
          { key: "script", class: classes("card script", ui.isTranscriptLarge && "large") },
          transcript(show),
          prompt(show),
        ),
      ),
      sidePanel(show),
    ),
    timeline(show),
    dialogs(show),
  );
}
