// A trainee or a screen is sent only a little of what the instructor is. The rest is filled in here with empty
// values, so that the same code draws the map and the transcript for all of them.

/** @import { Frame, Seat, SeatFrame } from "./types.js" */

/**
 * @param {SeatFrame} frame
 * @returns {Frame & {seat: Seat}}
 */
export function asFrame({ seat, story, setup, state, timeline, log }) {
  const summary = { ending: null, violations: 0, directions: 0, intrusiveness: 0 };
  return {
    seat,
    story: story && { ...story, plot: [], variables: [], signals: [], hosted: [], controls: [], operators: [] },
    edition: { watched: false, number: 0, unchanged: true, changes: [], diagnostics: [], failure: null },
    setup: { ...setup, seed: "", director: "", directors: [], simulated: false, signals_to_confirm: [], summary },
    state: {
      ...state,
      players: seat.who === null ? [] : [seat.who],
      rooms: state.rooms.map(({ id }) => ({ id, name: id, properties: {} })),
      things: state.things.map((thing) => ({ ...thing, holder: null, visible: true })),
      zones: [],
      groups: [],
      plot: [],
      directions: [],
      cast: {},
      variables: {},
    },
    roster: {},
    timeline: { ...timeline, start: state.t, end: state.t, marks: [], notes: [] },
    log: { ...log, entries: log.entries.map((entry) => ({ ...entry, heard: {} })), forgotten: 0 },
  };
}
