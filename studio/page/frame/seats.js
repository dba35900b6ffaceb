// The links that the instructor hands out.

/** @import { SeatLink } from "../core/types.js" */
import { detail } from "../core/details.js";
import { h } from "../core/dom.js";
import { capitalised } from "../core/format.js";
import { aside, fieldOf } from "../core/widgets.js";

export function seatLinks() {
  const { classroom, seats = [] } = detail("studio.seats") ?? {};
  return h(
    "div",
    { class: "seats" },
    h(
      "p",
      {},
      "A trainee sees only what their character does, and acts only while you have the clock running. ",
      "A screen shows the whole stage, and does nothing.",
    ),
    h("ul", {}, seats.map(row)),
    classroom === true && aside("Whoever has a link has its seat. This page's own address is yours: keep it hidden."),
    classroom === false &&
      aside(
        "These work on this computer only, where anyone can also open your page. " +
          "Start the studio with --classroom ADDRESS to serve other computers, and to lock your page.",
      ),
  );
}

/** @param {SeatLink} seat */
function row({ role, name, link, tabs }) {
  const title = role === "screen" ? "Screen" : capitalised(name);
  const onfocus = (/** @type {Event} */ event) => fieldOf(event).select();
  const copy = (/** @type {Event} */ event) => {
    fieldOf(event).parentElement?.querySelector("input")?.select();
    // `navigator.clipboard` is missing from a page that is served over a classroom's plain HTTP.
    document.execCommand("copy");
  };
  return h(
    "li",
    { key: link },
    h("b", {}, title),
    h("input", { readonly: true, value: link, "aria-label": `Link for ${title}`, onfocus }),
    h("button", { "aria-label": `Copy the link for ${title}`, onclick: copy }, "Copy"),
    h("span", { class: tabs > 0 ? "good" : "quiet" }, ["Empty", "Seated"][tabs] ?? `${tabs} tabs`),
  );
}
