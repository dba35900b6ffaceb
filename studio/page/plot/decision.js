// One of the director's decisions: the futures that it foresaw, the plans that it weighed, and the one that it chose.

/** @import { Entry, Events, Plan, Point, Show } from "../core/types.js" */
import { classes, h } from "../core/dom.js";
import { clock, fixed, label } from "../core/format.js";
import { entriesOf, ui, update } from "../core/store.js";
import { aside, bar, icon, iconButton } from "../core/widgets.js";
import { futures } from "./futures.js";

/**
 * @param {Show} show
 * @param {Point} point
 */
export function decision(show, point) {
  const all = entriesOf(show, "decision").filter((entry) => entry.point === point.id);
  const shown = all.find(({ t }) => t === ui.decision) ?? all.at(-1);
  if (!shown) return point.within !== null && point.aim !== "allow" && aside(whyNone(show));

  const index = all.indexOf(shown);
  const turnTo = (/** @type {number} */ other) => () =>
    update({ point: point.id, decision: other === all.length - 1 ? null : all[other].t });
  return h(
    "section",
    { class: "decision", "aria-label": "Decision" },
    h(
      "div",
      { class: "heading" },
      h("h3", { class: "spring" }, `Decision at ${clock(shown.t)}`),
      h("span", { class: "quiet" }, `${index + 1} of ${all.length}`),
      iconButton("left", "Earlier decision", { disabled: index === 0, onclick: turnTo(index - 1) }),
      iconButton("right", "Later decision", { disabled: index === all.length - 1, onclick: turnTo(index + 1) }),
    ),
    futures(shown, point, shown.deadline),
    plans(show, shown),
    aside("The present course stands unless another plan surely beats it. One that cannot is dropped early."),
  );
}

/** @param {Show} show */
function whyNone({ setup: { director } }) {
  return director === "predictive"
    ? "No decision yet. The director rehearses its options once time grows short."
    : `Only the predictive director rehearses its options, and this one is “${director}”.`;
}

/**
 * @param {Show} show
 * @param {Entry & Events["decision"]} decision
 */
function plans(show, { plans, chosen }) {
  const dearest = Math.max(...plans.map(({ cost }) => cost), 1e-9);
  const isTried = (/** @type {Plan} */ plan) => plan.futures > 0 || plan === plans[chosen];
  const rank = (/** @type {Plan} */ plan) => (plan === plans[chosen] ? 0 : plan.dropped ? 2 : 1);
  const row = (/** @type {Plan} */ plan) => {
    const [isChosen, { futures, misses, cost, dropped, helps, about }] = [plan === plans[chosen], plan];
    return h(
      "tr",
      { class: classes(isChosen && "chosen", dropped && !isChosen && "dropped") },
      h(
        "th",
        { scope: "row", title: helps },
        nameOf(plan),
        h("span", { class: "quiet" }, about.map((id) => label(show, id)).join(", ")),
      ),
      h("td", {}, futures > 0 ? `${misses} of ${futures}` : "–"),
      h("td", {}, futures > 0 ? [bar(cost / dearest), fixed(cost, 2)] : "–"),
      h("td", {}, isChosen ? [icon("tick"), "chosen"] : dropped && "dropped"),
    );
  };
  const untried = [...new Set(plans.filter((plan) => !isTried(plan)).map(nameOf))];
  const isNeedless = untried.length > 0 && plans[chosen]?.cost === 0;
  const heads = [["Plan"], ["Misses"], ["Cost", "Mean intrusiveness spent, plus the price of any miss"], ["Verdict"]];
  return h(
    "div",
    {},
    h(
      "table",
      { class: "plans" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heads.map(([text, title]) => h("th", { scope: "col", title }, text)),
        ),
      ),
      h(
        "tbody",
        {},
        plans
          .filter(isTried)
          .toSorted((one, other) => rank(one) - rank(other) || one.cost - other.cost)
          .map(row),
      ),
    ),
    isNeedless
      ? aside("The present course costs nothing, so no other was rehearsed.")
      : untried.length > 0 && aside(`No time to rehearse: ${untried.join("; ")}.`),
  );
}

/** @param {Plan} plan */
function nameOf({ kind, text }) {
  return kind === "timer" ? "Leave it to the timer" : text;
}
