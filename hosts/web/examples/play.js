// Gives a story's player some commands, and prints what they see and hear.
//
//     node play.js haunt-scene "follow Sally" "go to the library"
//
// The story is a folder, or a built-in story's name.

import { existsSync } from "node:fs";
import { Drama } from "callboard";
import { readFiles } from "callboard/node";

const [story = "haunt-scene", ...commands] = process.argv.slice(2);
const drama = await Drama.open(existsSync(story) ? { files: await readFiles(story) } : { story }).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

for (const command of commands.length > 0 ? commands : ["look"]) {
  console.log(">", command, drama.command(command).message);
  for (const event of drama.step(30).events) {
    if (event.type === "say" && event.witnesses) console.log(`${event.who}: ${event.text}`);
    if (event.type === "narration") console.log(event.text);
  }
}
