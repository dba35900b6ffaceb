// Finding a story, and the files that it is made of. Nothing else in its folder is published.

import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../../player/drama/engine.js";

const BUILT_IN = join(import.meta.dirname, "../../../../stories");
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
 * Asks the compiler what it lacks, until the disk has no more to give it. The paths of the `options` are from `root`.
 * @param {string} main
 * @param {string[]} translations Files that are published too.
 * @param {(method: string, params: object) => any} call
 */
export function gather(main, translations, call) {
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
  if (!isFile(path))
    return ["story.ron", "world.ron"]
      .map((name) => join(path, name))
      .filter(isFile)
      .slice(0, 1);
  if (!/\.(tmx|tmj|json)$/i.test(path)) return [path];
  const folders = Array.from({ length: PROJECT_LEVELS + 1 }, (_, level) => join(dirname(path), "../".repeat(level)));
  const projects = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [path, ...projects.filter((project) => project.endsWith(".tiled-project") && isFile(project))];
}

/** @param {string} path */
function isAStory(path) {
  return isFile(path) || isFile(join(path, "story.ron"));
}

/** @param {string} path */
export function isFile(path) {
  return existsSync(path) && statSync(path).isFile();
}
