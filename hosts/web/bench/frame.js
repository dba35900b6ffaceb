// What a frame costs through WebAssembly, and how fast it plays. docs/performance.md has the method.

import { Drama } from "callboard";

const TRIES = 7;
const FRAMES = 3600;

/** @param {Drama} drama */
function playFrames(drama) {
  for (let frame = 0; frame < FRAMES; frame++) {
    drama.step(1 / 60);
    drama.frame();
  }
}

/**
 * @param {import("callboard").Options} options
 * @param {(drama: Drama) => void} play
 */
async function leastSeconds(options, play) {
  let least = Infinity;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const drama = await Drama.open(options);
    const start = process.cpuUsage();
    play(drama);
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, (user + system) / 1e6);
  }
  return least;
}

const frames = await leastSeconds({ story: "haunt-scene", director: "none" }, playFrames);
console.log(`a frame: ${((frames / FRAMES) * 1e6).toFixed(0)} us`);
console.log(`ten minutes: ${(await leastSeconds({ story: "haunt" }, (drama) => drama.step(600))).toFixed(2)} s`);
