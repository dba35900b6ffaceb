// Handing the player a file.

import { element } from "./dom.js";

/** The browser has long since read the file by then. */
const RELEASE_MILLISECONDS = 60_000;

/**
 * The file is named as `callboard play` would name one of this story's.
 * @param {string} title The story's.
 * @param {string} extension
 * @param {string} text
 */
export function download(title, extension, text) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["story"];
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: `${words.join("-")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MILLISECONDS);
}
