// News from outside the play: a reload, a mistake in an edit, a refused request, a lost connection.

/** @import { Child } from "../core/dom.js" */
/** @import { Edition, Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { clock, counted } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { icon, iconButton } from "../core/widgets.js";

/** @param {Show} show */
export function notices(show) {
  // A link's query holds its token, which a studio that is started again will not know.
  const lost = location.search
    ? "The studio cannot be reached. This page keeps trying, but if the studio was closed, you will need a new link."
    : "The studio has closed. This page will carry on if it is started again.";
  return h(
    "div",
    { class: "notices" },
    !ui.isConnected && notice("lost", "alert", lost),
    ui.isConnected && ui.complaint && notice("complaint", "alert", ui.complaint, [], () => update({ complaint: "" })),
    !mistakes(show.edition) && reloaded(show),
  );
}

/**
 * What is wrong with the latest edit. It stays until that is mended, so it stands beside the stage and not over it.
 * @param {Edition} edition
 */
export function mistakes({ diagnostics, failure }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const texts = failure ? [failure] : errors.map(({ text }) => text);
  const heading = `The edit has ${counted(texts.length, "error")}, so the story plays on as it was.`;
  return texts.length > 0 && notice("broken", "alert", heading, [h("pre", { tabindex: 0 }, texts.join("\n\n"))]);
}

/** @param {Show} show */
function reloaded({ edition, timeline }) {
  if (edition.number === 0 || edition.unchanged || edition.number === ui.dismissed) return null;
  const mark = timeline.marks.findLast(({ type }) => type === "reload");
  const changes = h(
    "ul",
    { tabindex: 0 },
    edition.changes.map((change) => h("li", {}, change)),
  );
  const heading = mark ? `Reloaded at ${clock(mark.t)}.` : "Reloaded.";
  return notice("reloaded", "status", heading, [edition.changes.length > 0 && changes], () =>
    update({ dismissed: edition.number }),
  );
}

/**
 * @param {string} kind
 * @param {"alert" | "status"} role
 * @param {string} heading
 * @param {Child[]} [body]
 * @param {() => void} [dismiss]
 */
function notice(kind, role, heading, body = [], dismiss) {
  return h(
    "div",
    { key: `${kind} ${heading}`, role, class: `notice ${kind}`, onanimationend: dismiss },
    icon(role === "alert" ? "warning" : "tick"),
    h("div", {}, h("strong", {}, heading), body),
    dismiss && iconButton("cross", "Dismiss", { onclick: dismiss }),
  );
}
