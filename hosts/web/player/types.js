// What the page is sent. The Rust that writes it is in `protocol/src/stage/` and `play/src/page/`.

/** @import { Act, Control, DeliveryOverview, Event } from "../src/protocol.js" */

/**
 * What `npm run export` leaves for the page.
 * @typedef {object} Site
 * @property {string} name How a recording finds the story again.
 * @property {string} title
 * @property {{story: string, files: Record<string, {base64: string}>, language?: string}} options
 * @property {Record<string, string>} models The address of each entity's model.
 * @property {Record<string, string>} sounds The address of each asset that a line may name.
 * @property {Record<string, string>} words The page's phrases, for use until the story is open.
 * @property {{editions: Record<string, Edition>, usual?: string}} languages Its translations by tag, and any to open in.
 */

/**
 * What a translation has in place of a site's `title` and `words`.
 * @typedef {{title: string, words: Record<string, string>}} Edition
 */

/**
 * The story's `x`, `y` and `z`, in metres, with `z` up.
 * @typedef {[number, number, number]} Point
 */

/**
 * All that never changes on the stage.
 * @typedef {object} StageSet
 * @property {string} title
 * @property {string} fingerprint Changes when the story is edited.
 * @property {number} cell The side of a cell, in metres.
 * @property {Run[]} runs
 * @property {Entity[]} entities
 * @property {Record<string, Pose[]>} poses
 * @property {Record<string, string>} words The page's phrases, by id.
 * @property {string[]} assets Every recording that a line can name.
 * @property {string} you What the player's own figure is called.
 *
 * @typedef {object} Run Like cells along a row of the map.
 * @property {number} row
 * @property {number} column
 * @property {number} length
 * @property {number} z
 * @property {number} [wall] Its height, if it is a wall.
 * @property {string} [room]
 * @property {string} [door]
 * @property {number} [drop] How far below it the stairs are, if it is a stairwell. Only the page makes these.
 *
 * @typedef {object} Entity
 * @property {string} id
 * @property {string} name
 * @property {string[]} words
 * @property {string[]} kinds Its own first.
 * @property {"she" | "he"} [pronouns]
 * @property {Point} [starts]
 * @property {Point[]} footprint
 * @property {number} [height]
 * @property {boolean} [expressive]
 * @property {boolean} [hosted]
 * @property {Look} look
 *
 * @typedef {object} Look
 * @property {string} [colour]
 * @property {string} [floor]
 * @property {string} [shape]
 * @property {string} [skin]
 * @property {string} [hair]
 * @property {string[]} [wears]
 * @property {string} [model]
 * @property {{file: string, line: number}} [source] Where the model is named.
 * @property {Record<string, string>} [clips]
 *
 * @typedef {Record<string, number | Point>} Pose
 */

/**
 * The stage now, with only what its viewer perceives or remembers.
 * @typedef {object} Frame
 * @property {number} t
 * @property {string} fingerprint
 * @property {string} [who] The player, unless nothing is hidden.
 * @property {RoomNow[]} rooms
 * @property {{id: string, open: boolean}[]} doors
 * @property {ThingNow[]} things
 * @property {CharacterNow[]} characters
 *
 * @typedef {{id: string, visited: boolean, light?: number, burning: boolean}} RoomNow
 * @typedef {{id: string, position: Point, room?: string, holder?: string, burning?: boolean, remembered?: true}} ThingNow
 *
 * @typedef {object} CharacterNow
 * @property {string} id
 * @property {Point} position
 * @property {number} facing
 * @property {string} [room]
 * @property {string} [holder]
 * @property {boolean} visible
 * @property {boolean} intangible
 * @property {Point} [gaze]
 * @property {string} [action]
 * @property {string[]} postures
 * @property {Speech} [speech] Empty if it is out of earshot.
 * @property {DeliveryOverview} [delivery]
 *
 * @typedef {{line?: string, text?: string, asset?: string, began?: number, ends?: number}} Speech
 */

/**
 * What is shown beside the stage. An operator has only `controls`, and a player all the rest.
 * @typedef {object} Panel
 * @property {Control[]} [controls]
 * @property {{text: string, available: boolean}[]} [choices]
 * @property {{title: string, anxiety: number, thoughts: {text: string, can_tip: boolean}[]}} [mind]
 * @property {{fact: string, source: string}[]} [journal]
 * @property {{room: string, position: Point}[]} [exits] Each with a place just inside its room.
 * @property {string[]} [nearby]
 * @property {{words: string, act: Act}[]} [deeds]
 * @property {string} [hint] What the latest hint points to.
 * @property {Record<string, string>} [commands] What is typed for `wait`, `hint` and the like.
 *
 * @typedef {{tone: string, text: string, speaker: ?string}} Paragraph
 */

/**
 * What a tick or a command has changed.
 * @typedef {object} Update
 * @property {Frame} frame
 * @property {Event[]} events Those that the person perceived. Time that is skipped gives none.
 * @property {number} keep How many paragraphs of the log still stand.
 * @property {Paragraph[]} paragraphs Those that follow them.
 * @property {boolean} busy The player's turn is not over.
 * @property {boolean} ended
 * @property {boolean} running Time is passing.
 * @property {Panel} [panel] Left out while it is unlikely to have changed.
 * @property {Kept} [kept] Given whenever it is worth keeping.
 *
 * @typedef {{game: string, recording: string, seed: number}} Kept What the page needs to go on after a reload.
 *
 * @typedef {object} Pace How time passes.
 * @property {boolean} isByTurns A typed command first skips to the end of the last, as in a terminal.
 * @property {boolean} isInstant A command is over at once.
 * @property {boolean} isHeld Time passes only to finish a turn.
 * @property {boolean} isStopped No time passes.
 */

export {};
