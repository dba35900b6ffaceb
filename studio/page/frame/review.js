// The instructor's bookmarks and notes, and the way to the review that holds them.

/** @import { Show } from "../core/types.js" */
import { attempt } from "../core/actions.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { ui, updateNow } from "../core/store.js";
import { submitting } from "../core/widgets.js";

/** The most letters that the server takes. */
const NOTE_LIMIT = 4000;

/** @param {Show} show */
export function reviewButtons(show) {
  // The query holds the instructor's token, if they need one.
  const openReview = () => open(`/review${location.search}`, "_blank", "noopener");
  return [
    h("button", { title: "Mark this moment for the review (B)", onclick: bookmark }, "Bookmark"),
    h("button", { title: "Write a note for the review (N)", onclick: () => beginNote(show) }, "Note…"),
    h("button", { title: "Open the after-action review in a new tab", onclick: openReview }, "Review"),
    h("a", { href: `/review.csv${location.search}`, download: "", title: "Download the review as a table" }, "CSV"),
  ];
}

export function bookmark() {
  return attempt("note");
}

/**
 * The play goes on while a note is written, so the note keeps the time at which it was begun. Its dialog is drawn at
 * once, or the first letters would be lost.
 * @param {Show} show
 */
export function beginNote({ state }) {
  updateNow({ dialog: "note", noteTime: state.t });
}

/**
 * @param {Show} show
 * @param {() => void} close
 */
export function noteForm(show, close) {
  const onsubmit = submitting(async (fields) => {
    // A note that is refused stays open, so that its words are not lost.
    if (await attempt("note", { text: fields.get("text"), t: ui.noteTime, who: fields.get("who") || null })) close();
  });
  const trainees = [...new Set([...show.state.players, ...show.story.hosted])];
  const options = [
    h("option", { value: "" }, "Everyone"),
    ...trainees.map((id) => h("option", { value: id }, label(show, id))),
  ];
  return h(
    "form",
    { class: "fields note", onsubmit },
    h("label", {}, "Note", h("input", { name: "text", required: true, autocomplete: "off", maxlength: NOTE_LIMIT })),
    trainees.length > 0 && h("label", {}, "About", h("select", { name: "who" }, options)),
    h("button", { class: "primary" }, "Keep"),
  );
}
