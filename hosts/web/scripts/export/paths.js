// The folders that an export reads from.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";

export const PACKAGE = join(import.meta.dirname, "../..");
export const CHECKOUT = join(PACKAGE, "../..");
/** Where the user ran the command. npm runs a script in the package's folder instead. */
export const USERS_FOLDER = process.env.INIT_CWD ?? process.cwd();

/** @param {string} path */
export function isFile(path) {
  return existsSync(path) && statSync(path).isFile();
}
