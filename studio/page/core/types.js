// What the server sends, as far as the page reads it. `docs/protocol.md` and `docs/studio.md` say what it means.

/**
 * The result of `describe`.
 * @typedef {object} Story
 * @property {string} title
 * @property {StoryMap} map
 * @property {Entity[]} entities
 * @property {Point[]} plot
 * @property {{name: string, type: string}[]} variables
 * @property {string[]} signals
 * @property {string[]} hosted
 * @property {Control[]} controls
 * @property {{id: string, parameters: {name: string, type: string}[]}[]} operators
 *
 * @typedef {object} StoryMap
 * @property {number} width
 * @property {number} height
 * @property {number} cell_size
 * @property {string[][]} layers
 * @property {Floor[][]} floors
 * @property {{id: string, corners: [number, number][]}[]} zones
 * @property {{id: string, name: string, x: number, y: number, z: number, layer: number}[]} rooms
 *
 * @typedef {{column: number, row: number, length: number, z: number, room: ?string, terrain: ?string}} Floor
 * @typedef {{id: string, name: string, kind: string, expressive?: boolean, cells?: [number, number, number][]}} Entity
 * @typedef {{id: string, label: string, group: string, key: ?string, words: string[], confirm: boolean}} Control
 *
 * @typedef {object} Point
 * @property {string} id
 * @property {string[]} after
 * @property {string[]} after_any
 * @property {string[]} excludes
 * @property {"seek" | "allow" | "avoid"} aim
 * @property {?number} within
 * @property {string[]} roles
 * @property {string[]} when
 * @property {boolean} ending
 * @property {string} source
 */

/**
 * The result of `state`.
 * @typedef {object} State
 * @property {number} t
 * @property {boolean} ended
 * @property {string[]} players
 * @property {{id: string, name: string, properties: Record<string, Value>}[]} rooms
 * @property {Character[]} characters
 * @property {{id: string, open: boolean, locked: boolean}[]} doors
 * @property {Thing[]} things
 * @property {{id: string, inside: string[]}[]} zones
 * @property {{members: string[]}[]} groups
 * @property {Progress[]} plot
 * @property {{id: string, point: string, helps: string, given: number}[]} directions
 * @property {Record<string, string>} cast
 * @property {Record<string, Value>} variables
 *
 * @typedef {number | boolean | string | null} Value
 * @typedef {{id: string, room: ?string, x: number, y: number, layer: number, holder: ?string, visible: boolean}} Thing
 *
 * @typedef {object} Character
 * @property {string} id
 * @property {string} name
 * @property {?string} room
 * @property {number} x
 * @property {number} y
 * @property {?number} layer
 * @property {?string} holder
 * @property {boolean} visible
 * @property {[number, number, number][]} route
 * @property {?{line: string, to: ?string, ends: number}} speech
 * @property {number} facing
 * @property {?string} gaze
 * @property {string} doing
 * @property {Record<string, number>} drives
 * @property {Delivery} [delivery]
 *
 * @typedef {object} Delivery
 * @property {?string} gesture
 * @property {?string} pace
 * @property {?string} performance
 * @property {?string} emotion
 * @property {Record<string, number>} weights
 * @property {boolean} blinking
 * @property {number} jaw
 *
 * @typedef {object} Progress
 * @property {string} id
 * @property {"waiting" | "open" | "cueing" | "done" | "closed"} status
 * @property {?number} opened
 * @property {?number} deadline
 * @property {?number} reached
 * @property {boolean} violated
 * @property {?number} risk
 * @property {Record<string, string>} pencilled
 */

/**
 * The events that the page reads more of than their words.
 * @typedef {object} Events
 * @property {{who: string, line: string, text: string, seconds: number}} say
 * @property {{id: string}} control
 * @property {{id: string}} order
 * @property {{who: string, order: string, direction: ?string, why: string}} direction_failed
 * @property {{point: string, deadline: number, risk: number, blame: string}} forecast
 * @property {{id: string, point: string, reason: string, intrusiveness: number, helps: string, about: string[]}} direction
 * @property {{point: string, deadline: ?number, risk: number, outcomes: (?number)[], plans: Plan[], chosen: number}} decision
 *
 * @typedef {object} Plan
 * @property {"timer" | "wait" | "direct"} kind
 * @property {string} text
 * @property {?string} helps
 * @property {string[]} about
 * @property {number} futures
 * @property {number} misses
 * @property {number} cost
 * @property {boolean} dropped
 *
 * @typedef {{t: number, type: string, words: ?string, heard: Record<string, string>}} Entry
 */

/**
 * The parameters of `studio.frame`.
 * @typedef {object} Frame
 * @property {Story} [story]
 * @property {Edition} [edition]
 * @property {Setup} setup
 * @property {State} state
 * @property {Record<string, RosterEntry>} roster
 * @property {Timeline} timeline
 * @property {{replaces: boolean, entries: Entry[], forgotten: number}} log
 *
 * @typedef {{start: number, end: number, playing: boolean, speed: number, marks: Mark[], notes: Note[]}} Timeline
 * @typedef {{t: number, text: ?string, who: ?string}} Note
 * @typedef {{t: number, type: string, id: string}} Mark
 * @typedef {{side: ?("friendly" | "hostile" | "civilian"), health: ?number}} RosterEntry
 * @typedef {{ending: ?string, violations: number, directions: number, intrusiveness: number}} Summary
 *
 * @typedef {object} Setup
 * @property {string} seed
 * @property {string} director
 * @property {string[]} directors
 * @property {boolean} simulated
 * @property {boolean} recording
 * @property {string[]} signals_to_confirm
 * @property {Summary} summary
 *
 * @typedef {object} Edition
 * @property {boolean} watched
 * @property {number} number
 * @property {boolean} unchanged
 * @property {string[]} changes
 * @property {{severity: string, file: string, line: number, text: string}[]} diagnostics
 * @property {?string} failure
 */

/**
 * The same for a trainee or a screen.
 * @typedef {object} SeatFrame
 * @property {Seat} seat
 * @property {Pick<Story, "title" | "map" | "entities">} [story]
 * @property {Pick<Setup, "recording">} setup
 * @property {Pick<State, "t" | "ended" | "characters" | "doors" | "things"> & {rooms: {id: string}[]}} state
 * @property {Pick<Timeline, "playing" | "speed">} timeline
 * @property {{replaces: boolean, entries: Omit<Entry, "heard">[]}} log
 *
 * @typedef {{role: "trainee" | "screen", who: ?string}} Seat
 * @typedef {Seat & {name: string, link: string, tabs: number}} SeatLink
 */

/**
 * The answers to the page's questions.
 * @typedef {object} View
 * @property {string} who
 * @property {?string} room
 * @property {{id: string, in_sight: boolean, room: ?string}[]} known
 * @property {?{name: string, thoughts: {text: string, running: boolean}[]}} possessed
 * @property {{text: string, available: boolean}[]} choices
 *
 * @typedef {object} Why
 * @property {Choice[]} choices
 * @property {{holds: boolean}[]} preconditions
 * @property {{roles: Record<string, string>}[]} castings
 * @property {?{text: string, seconds: number}[]} way
 *
 * @typedef {{path: string[], options: Option[]}} Choice
 * @typedef {"no_weight" | "lower_force" | "low_weight"} Removal
 * @typedef {{id: string, force: number, weight: number, removed_for: ?Removal, running: boolean, source: string}} Option
 * @typedef {{id: string, point: string, helps: string, about: string[], intrusiveness: number}} Candidate
 * @typedef {{status: string, message: string, actions?: object[], paragraphs?: {tone: string}[], who?: string}} Reply
 *
 * @typedef {object} Inspection
 * @property {string} source
 * @property {Record<string, Value>} properties
 * @property {{id: string, text: string, source: ?string, t: number, holds: boolean}[]} beliefs
 * @property {string[]} running
 * @property {string[]} orders
 * @property {string[]} orders_in_full
 */

/**
 * The play as the server last told it to this tab.
 * @typedef {object} Show
 * @property {Seat} [seat] The instructor has none.
 * @property {Record<string, RosterEntry>} roster
 * @property {Story} story
 * @property {Edition} edition
 * @property {Setup} setup
 * @property {State} state
 * @property {Timeline} timeline
 * @property {Entry[]} log
 * @property {number} forgotten How many entries came before the oldest that the studio has kept.
 * @property {Map<string, string>} names What each id is called in a sentence.
 */

export {};
