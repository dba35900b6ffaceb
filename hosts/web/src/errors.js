/** Anything that Callboard refuses, such as the use of a drama that has been closed. */
export class CallboardError extends Error {
  name = "CallboardError";
}

/** A drama could not be started. If its story has mistakes, the message shows each with its place. */
export class StoryError extends CallboardError {
  name = "StoryError";
}

/** A call was refused, and has changed nothing. */
export class ProtocolError extends CallboardError {
  name = "ProtocolError";

  /**
   * @param {string} message
   * @param {number} code
   */
  constructor(message, code) {
    super(message);
    /** JSON-RPC's code for it. */
    this.code = code;
  }
}
