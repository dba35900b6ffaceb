// What lies between the floor and the people: zones, groups, routes and gaze. It is drawn in pixels.

/** @import { Character, Show } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
import { classes, h } from "../core/dom.js";
import { label } from "../core/format.js";
import { colourOf, radiusAt } from "./people.js";

/**
 * @param {Show} show
 * @param {Sight} sight
 * @param {Character[]} people
 * @param {number} scale Pixels to a metre.
 */
export function overlays(show, sight, people, scale) {
  const points = (/** @type {number[][]} */ spots) => spots.map(([x, y]) => `${x * scale},${y * scale}`).join(" ");
  const find = (/** @type {?string} */ id) => people.find((who) => who.id === id);

  const zone = (/** @type {Show["story"]["map"]["zones"][number]} */ { id, corners }) => {
    const inside = show.state.zones.find((each) => each.id === id)?.inside ?? [];
    const title = h("title", {}, `${id}: ${inside.map((who) => label(show, who)).join(", ") || "empty"}`);
    return h(
      "polygon",
      { key: id, class: classes("zone", inside.length > 0 && "occupied"), "data-id": id, points: points(corners) },
      title,
    );
  };
  const group = (/** @type {{members: string[]}} */ { members }) => {
    const ring = inRing(members.flatMap((id) => find(id) ?? [])).map(({ x, y }) => [x, y]);
    return (
      ring.length > 1 &&
      h("polygon", { class: "group", points: points(ring), "stroke-width": 2 * radiusAt(scale) + 14 })
    );
  };
  const route = (/** @type {Character} */ { id, x, y, route }) => {
    const isKnown = sight.witness === undefined || sight.witness === id;
    const attributes = {
      key: id,
      class: "route",
      points: points([[x, y], ...route]),
      style: { color: colourOf(show, id) },
    };
    return isKnown && route.length > 0 && h("polyline", attributes);
  };
  const gaze = (/** @type {Character} */ { id, x, y, gaze }) => {
    const target = find(gaze) ?? show.state.things.find((thing) => thing.id === gaze && thing.layer === sight.layer);
    const style = { color: colourOf(show, id) };
    return (
      target &&
      h("polyline", {
        key: id,
        class: "gaze",
        points: points([
          [x, y],
          [target.x, target.y],
        ]),
        style,
      })
    );
  };
  return h(
    "g",
    {},
    h("g", {}, sight.draws("Zones") && show.story.map.zones.map(zone)),
    h("g", {}, sight.draws("Groups") && show.state.groups.map(group)),
    h("g", {}, sight.draws("Routes") && people.map(route)),
    h("g", {}, sight.draws("Gaze") && people.map(gaze)),
  );
}

/**
 * In order round their middle.
 * @param {Character[]} people
 */
function inRing(people) {
  const middle = (/** @type {"x" | "y"} */ axis) => people.reduce((sum, who) => sum + who[axis], 0) / people.length;
  const bearing = (/** @type {Character} */ { x, y }) => Math.atan2(y - middle("y"), x - middle("x"));
  return people.toSorted((one, other) => bearing(one) - bearing(other));
}
