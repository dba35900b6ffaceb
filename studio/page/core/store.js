// All that the page knows: the play, which is the server's, and this tab's own choices about how to look at it.

/** @import { Entry, Events, Frame, SeatFrame, Show, Story } from "./types.js" */
import { asFrame } from "./seat.js";

/** Where the tab keeps whom it plays, so that a reload does not change that. */
const PLAYER_KEY = "player";

export const ui = {
  isConnected: false,
  /** The side panel's tab, or none for the one that suits the story. */
  tab: /** @type {?string} */ (null),
  dialog: /** @type {?("help" | "restart" | "seats" | "confirm" | "note")} */ (null),
  /** The moment that the note which is being written is about. */
  noteTime: 0,
  /** What the user is being asked to confirm. */
  drastic: /** @type {?{label: string, warning: string, act: () => void}} */ (null),
  /** The player whom commands are for, or none for the first. */
  player: sessionStorage.getItem(PLAYER_KEY),
  seesAsPlayer: false,
  /** The storey on show, or none to follow whoever is being inspected, or else the player. */
  layer: /** @type {?number} */ (null),
  hiddenOverlays: /** @type {string[]} */ ([]),
  stageSize: { width: 0, height: 0 },
  /** The zoom, and the point in metres at the middle of the stage; or none to fit the whole map. */
  camera: /** @type {?{zoom: number, x: number, y: number}} */ (null),
  dragged: /** @type {?{id: string, x: number, y: number}} */ (null),
  character: /** @type {?string} */ (null),
  /** The plot point on show, or none to follow the director. */
  point: /** @type {?string} */ (null),
  /** The time of the decision on show, or none for the latest. */
  decision: /** @type {?number} */ (null),
  showsOnlyOpen: false,
  showsBackstage: true,
  /** How many more of the transcript's lines have been asked for than are drawn at first. */
  moreLines: 0,
  isTranscriptLarge: false,
  showsWeightless: false,
  /** Where the timeline's handle is, while it is held. */
  scrub: /** @type {?number} */ (null),
  search: "",
  /** The start of a hot key that has several characters. */
  typedKeys: "",
  /** What the story said to the latest command. */
  reply: "",
  /** The reply is set out in columns, as the help and the map are. */
  isReplyTabular: false,
  orderReply: "",
  /** Why the latest request was refused. */
  complaint: "",
  /** The edition whose notice has been put away. */
  dismissed: 0,
};

/** @type {?Show} */
let show = null;
let draw = () => {};
let isDue = false;

/** The play, once the first frame has come. */
export function present() {
  return show;
}

/** @param {() => void} listener Called at most once for each frame of the screen, and not while the tab is hidden. */
export function onChange(listener) {
  draw = listener;
}

/** @param {Partial<typeof ui>} choices */
export function update(choices) {
  Object.assign(ui, choices);
  if (choices.player) sessionStorage.setItem(PLAYER_KEY, choices.player);
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}

/**
 * Draws at once, for when the very next key must find the page changed.
 * @param {Partial<typeof ui>} choices
 */
export function updateNow(choices) {
  update(choices);
  draw();
}

/** @param {Frame | SeatFrame} frame */
export function receive(frame) {
  const { story = show?.story, edition = show?.edition, log, ...rest } = "seat" in frame ? asFrame(frame) : frame;
  if (!story || !edition) return;
  const wasPlaying = show?.timeline.playing;
  const earlier = log.replaces || !show ? [] : show.log;
  const names = story === show?.story ? show.names : namesIn(story);
  const entries = log.entries.length > 0 ? [...earlier, ...log.entries] : earlier;
  show = { ...rest, story, edition, names, log: entries, forgotten: log.forgotten };
  // A trainee's last reply may be about the pause that has just ended.
  const isResumed = show.seat && show.timeline.playing && wasPlaying === false;
  if (isResumed || (show.seat && log.replaces)) update({ reply: "" });
  update(log.replaces ? { orderReply: "", decision: null, search: "" } : {});
}

/** @param {Story} story */
function namesIn(story) {
  return new Map([...story.entities, ...story.map.rooms].map(({ id, name }) => [id, name]));
}

/**
 * The player whom this tab plays, if the story has any.
 * @param {Show} show
 * @returns {string | undefined}
 */
export function playerOf({ state }) {
  return state.players.find((id) => id === ui.player) ?? state.players[0];
}

/**
 * The log's entries of one type, oldest first.
 * @template {keyof Events} T
 * @param {Show} show
 * @param {T} type
 */
export function entriesOf({ log }, type) {
  return /** @type {(Entry & Events[T])[]} */ (log.filter((entry) => entry.type === type));
}

/**
 * Looks one of a story's names up. Indexing alone would find something for a role called `constructor`.
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string} name
 */
export function lookUp(record, name) {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
