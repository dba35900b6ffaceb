// Finding a story, and the files that it is made of. Nothing else in its folder is published.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../../player/drama/engine.js";
import { CHECKOUT, isFile } from "./paths.js";

const BUILT_IN = join(CHECKOUT, "stories");
/** The compiler looks for a Tiled map's project in its folder, and in so many above it. */
const PROJECT_LEVELS = 3;

/**
 * Gives the story's first file, and the name by which a recording will find it again. As in the `callboard` command, a
 * path wins over a built-in story.
 * @param {string} given
 * @param {string} here
 */
export function findStory(given, here) {
  const builtIn = readdirSync(BUILT_IN).filter((name) => existsSync(join(BUILT_IN, name, "story.ron")));
  const path =
    builtIn.includes(given) && !isAStory(resolve(here, given)) ? join(BUILT_IN, given) : resolve(here, given);
  if (!existsSync(path))
    throw new Refusal(
      `there is no file, folder or built-in story called \`${given}\`. Built in are ${builtIn.join(", ")}`,
    );
  if (!isAStory(path)) throw new Refusal(`the folder \`${given}\` has no story.ron`);
  // A whole path would publish the name of the writer's home folder.
  return { name: isAbsolute(given) ? basename(given) : given, main: isFile(path) ? path : join(path, "story.ron") };
}

/**
 * Finds the story's files. The compiler is asked which it still lacks, and those are read, until no more are found.
 * Gives the `options` that open the story, whose paths are from the folder `root`.
 * @param {string} main
 * @param {string[]} translations Files that are published too.
 * @param {(method: string, params: object) => any} call
 */
export function gatherFiles(main, translations, call) {
  const paths = new Set([main, ...translations]);
  for (let known = 0; known < paths.size;) {
    known = paths.size;
    const { root, options } = optionsOf(main, [...paths]);
    /** @type {string[]} */
    const wanted = call("files_wanted", { options: JSON.stringify(options) });
    for (const path of wanted.flatMap((path) => filesFor(resolve(root, path)))) paths.add(path);
  }
  return optionsOf(main, [...paths]);
}

/**
 * The `root` is the innermost folder that holds all of the paths.
 * @param {string} main
 * @param {string[]} paths
 */
function optionsOf(main, paths) {
  let root = dirname(main);
  while (paths.some((path) => relative(root, path).split(sep)[0] === "..")) root = dirname(root);
  const inside = (/** @type {string} */ path) => relative(root, path).replaceAll(sep, "/");
  const files = Object.fromEntries(paths.map((path) => [inside(path), { base64: readFileSync(path, "base64") }]));
  return { root, options: { story: inside(main), files } };
}

/**
 * What the compiler means by a path: a file, with any Tiled project that it may be in, or the story in a folder.
 * @param {string} path
 */
function filesFor(path) {
  if (!isFile(path)) {
    const inside = [join(path, "story.ron"), join(path, "world.ron")].find(isFile);
    return inside ? [inside] : [];
  }
  if (!/\.(tmx|tmj|json)$/i.test(path)) return [path];
  const folders = Array.from({ length: PROJECT_LEVELS + 1 }, (_, level) => join(dirname(path), "../".repeat(level)));
  const projects = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [path, ...projects.filter((project) => project.endsWith(".tiled-project") && isFile(project))];
}

/** @param {string} path */
function isAStory(path) {
  return isFile(path) || isFile(join(path, "story.ron"));
}
