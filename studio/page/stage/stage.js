// The stage: one storey of the map with everyone on it, and the switches for what it shows.

/** @import { Show } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
import { classes, h } from "../core/dom.js";
import { clock } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { checkbox, iconButton, toggle } from "../core/widgets.js";
import { cameraFor, zoom } from "./camera.js";
import { ground, temperatureOf } from "./ground.js";
import { overlays } from "./overlays.js";
import { figure, names } from "./people.js";
import { placeNames } from "./places.js";
import { pointing } from "./pointer.js";
import { rosterKey } from "./roster.js";
import { onStage, sightOf } from "./sight.js";
import { Spacing } from "./spacing.js";
import { speech } from "./speech.js";

const ZOOM_STEP = 1.5;

const measurer = new ResizeObserver(([stage]) => {
  const { width, height } = stage.contentRect;
  update({ stageSize: { width, height } });
});

/** @param {Show} show */
export function stage(show) {
  const [sight, { map }] = [sightOf(show), show.story];
  return h(
    "section",
    { class: "card stage", "aria-label": "Stage" },
    h(
      "div",
      { class: "toolbar" },
      viewpoints(show),
      storeys(show, sight),
      h("span", { class: "spring" }),
      overlaySwitches(show),
    ),
    h(
      "div",
      { class: "boards", after: (/** @type {Element} */ element) => measurer.observe(element) },
      map.layers.length > 0 && ui.stageSize.width > 0 && drawing(show, sight),
      h(
        "div",
        { key: "zoom", class: "zoom" },
        iconButton("plus", "Zoom in", { onclick: () => zoom(map, ZOOM_STEP) }),
        iconButton("minus", "Zoom out", { disabled: !ui.camera, onclick: () => zoom(map, 1 / ZOOM_STEP) }),
        iconButton("fit", "Show the whole map", { disabled: !ui.camera, onclick: () => update({ camera: null }) }),
      ),
      rosterKey(show),
      h("output", { class: "standing" }, standing(show)),
    ),
  );
}

/**
 * @param {Show} show
 * @param {Sight} sight
 */
function drawing(show, sight) {
  const [camera, people, spacing] = [cameraFor(show.story.map), onStage(show, sight), new Spacing()];
  const places = placeNames(show, sight, camera.scale, spacing);
  const peoplesNames = names(show, people, camera.scale, spacing);
  const { tails, bubbles } = speech(show, sight, people, camera, spacing);
  const uppermostLast = people.toSorted((one, other) => Number(one.holder !== null) - Number(other.holder !== null));
  const kinds = classes("map", show.state.players.length > 0 && "walkable", show.timeline.playing && "moving");
  return [
    h(
      "svg",
      { class: kinds, role: "group", "aria-label": "Map", ...pointing(show, sight.layer) },
      h(
        "g",
        { key: sight.layer, transform: `translate(${camera.left} ${camera.top})` },
        ground(show, sight, camera.scale),
        overlays(show, sight, people, camera.scale),
        h("g", {}, tails),
        places.areas,
        h(
          "g",
          {},
          places.things.map(({ box, text }) => spacing.isClear(box) && text),
        ),
        peoplesNames,
        h(
          "g",
          {},
          uppermostLast.map((who) => figure(show, who, camera.scale)),
        ),
      ),
    ),
    ...bubbles,
  ];
}

/** @param {Show} show */
function standing({ seat, state, timeline, setup }) {
  if (seat) return state.ended ? "The exercise is over." : timeline.playing ? "" : "Paused. Wait for the instructor.";
  if (state.ended) return `The end: ${setup.summary.ending}`;
  if (state.t < timeline.end) return `Rewound to ${clock(state.t)}. Playing on from here replaces what followed.`;
  return timeline.playing ? "" : "Paused. Press Space to play.";
}

/** @param {Show} show */
function viewpoints({ seat, state }) {
  if (seat || state.players.length === 0) return h("h2", {}, "Stage");
  return h(
    "div",
    { key: "viewpoints", class: "segments", role: "group", "aria-label": "What is shown" },
    toggle("Everything", !ui.seesAsPlayer, () => update({ seesAsPlayer: false })),
    toggle("Player's view", ui.seesAsPlayer, () => update({ seesAsPlayer: true })),
  );
}

/**
 * @param {Show} show
 * @param {Sight} sight
 */
function storeys({ story, state }, sight) {
  const storey = (/** @type {unknown} */ _, /** @type {number} */ layer) => {
    const count = state.characters.filter((who) => who.layer === layer && sight.sees(who.id)).length;
    const badge = h("span", { class: "count", title: "People there" }, String(count));
    return toggle([`Storey ${layer + 1}`, badge], layer === sight.layer, () => update({ layer }));
  };
  const attributes = { key: "storeys", class: "segments", role: "group", "aria-label": "Storey" };
  return story.map.layers.length > 1 && h("div", attributes, story.map.layers.map(storey));
}

/** @param {Show} show */
function overlaySwitches({ seat, story, state }) {
  const hasTemperature = state.rooms.some(({ id }) => temperatureOf(state, id) !== undefined);
  const offered = [
    "Speech",
    "Gaze",
    "Routes",
    !seat && "Groups",
    hasTemperature && "Temperature",
    story.map.zones.length > 0 && "Zones",
  ];
  const others = (/** @type {string} */ name) => ui.hiddenOverlays.filter((hidden) => hidden !== name);
  const setShown = (/** @type {string} */ name, /** @type {boolean} */ isShown) =>
    update({ hiddenOverlays: isShown ? others(name) : [...others(name), name] });
  return offered.map(
    (name) => name && checkbox(name, !ui.hiddenOverlays.includes(name), (isShown) => setShown(name, isShown)),
  );
}
