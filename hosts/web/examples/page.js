// Plays a built-in story in a page: a plan with the cast on it, a prompt, and what the player hears.

import { Drama } from "callboard";

const PIXELS_A_METRE = 16;
const LONGEST_STEP_SECONDS = 0.25;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const input = /** @type {HTMLInputElement} */ (document.querySelector("input"));

const drama = await Drama.open({ story: "haunt-scene" });
const { map } = drama.describe();
const cell = map.cell_size * PIXELS_A_METRE;
canvas.width = map.width * cell;
canvas.height = map.height * cell;

/** @param {string} text */
function show(text) {
  document.querySelector("[role=log]")?.prepend(Object.assign(document.createElement("p"), { textContent: text }));
}

/** @param {import("callboard").Frame} frame */
function draw({ characters, share }) {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  map.layers[0].forEach((row, y) => {
    [...row].forEach((mark, x) => mark === "#" && pen.fillRect(x * cell, y * cell, cell, cell));
  });
  for (const { id, position, velocity } of characters) {
    const [x, y] = position.map((metres, axis) => (metres - velocity[axis] * (1 - share) * 0.1) * PIXELS_A_METRE);
    pen.fillText(`● ${id}`, x - 3, y + 3);
  }
}

let before = performance.now();
function play() {
  const now = performance.now();
  for (const event of drama.step(Math.min((now - before) / 1000, LONGEST_STEP_SECONDS)).events) {
    if (event.type === "say" && event.witnesses) show(`${event.who}: ${event.text}`);
    if (event.type === "narration") show(event.text);
  }
  before = now;
  draw(drama.frame());
  requestAnimationFrame(play);
}

input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  show(`> ${input.value} ${drama.command(input.value).message}`);
  input.value = "";
});
play();
