// The pointer on the map: a click walks or inspects, and a drag moves a tracked person or the map itself.

/** @import { Show } from "../core/types.js" */
/** @import { Spot } from "./camera.js" */
import { attempt, confirmIfErasing, walk } from "../core/actions.js";
import { ui, update } from "../core/store.js";
import { cameraFor, inMetres, pan, zoom } from "./camera.js";
import { inspect } from "./people.js";

/** A press that moves fewer pixels than this is a click. */
const TREMOR = 4;

/** @type {?{id: string | undefined, last: Spot, isDrag: boolean}} */
let press = null;
/** The latest place of a drag that the server has not been told. */
let untold = /** @type {?object} */ (null);
let isTelling = false;

/**
 * The handlers for the map's element.
 * @param {Show} show
 * @param {number} layer
 */
export function pointing(show, layer) {
  const { map } = show.story;
  return {
    onpointerdown(/** @type {PointerEvent} */ event) {
      if (event.button !== 0) return;
      const id = /** @type {Element} */ (event.target).closest(".figure")?.getAttribute("data-id") ?? undefined;
      press = { id, last: pixelOf(event), isDrag: false };
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      if (!press) return;
      const pixel = pixelOf(event);
      const moved = { x: pixel.x - press.last.x, y: pixel.y - press.last.y };
      if (Math.hypot(moved.x, moved.y) < TREMOR) return;
      press = { ...press, last: pixel, isDrag: true };
      const { id } = press;
      if (id === undefined || !show.story.hosted.includes(id)) pan(map, moved);
      else confirmIfErasing(() => drag(show, id, inMetres(cameraFor(map), pixel), Math.atan2(moved.y, moved.x)));
    },
    onpointerup(/** @type {PointerEvent} */ event) {
      if (press?.isDrag !== false) return;
      const spot = inMetres(cameraFor(map), pixelOf(event));
      if (press.id !== undefined && !show.seat) inspect(press.id);
      else if (show.state.players.length > 0 && isFloor(show, spot, layer)) walk(show, { ...spot, layer });
    },
    onlostpointercapture() {
      press = null;
      if (!isTelling) update({ dragged: null });
    },
    onwheel(/** @type {WheelEvent} */ event) {
      event.preventDefault();
      zoom(map, Math.exp(-event.deltaY / 500), pixelOf(event));
    },
  };
}

/** @param {MouseEvent} event */
function pixelOf({ currentTarget, clientX, clientY }) {
  const { left, top } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/**
 * @param {Show} show
 * @param {Spot} spot
 * @param {number} layer
 */
function isFloor({ story: { map } }, { x, y }, layer) {
  const letter = map.layers[layer][Math.floor(y / map.cell_size)]?.[Math.floor(x / map.cell_size)];
  return letter === "." || letter === "+";
}

/**
 * Reports a drag as a tracking system would, with one report on its way at a time.
 * @param {Show} show
 * @param {string} id
 * @param {Spot} spot
 * @param {number} facing
 */
async function drag({ story: { map } }, id, spot, facing) {
  const within = (/** @type {number} */ at, /** @type {number} */ cells) =>
    Math.min(cells * map.cell_size, Math.max(0, at));
  const dragged = { id, x: within(spot.x, map.width), y: within(spot.y, map.height) };
  update({ dragged });
  untold = { ...dragged, facing };
  if (isTelling) return;
  isTelling = true;
  while (untold) {
    const report = untold;
    untold = null;
    await attempt("track", report);
  }
  isTelling = false;
  if (!press && ui.dragged) update({ dragged: null });
}
