// The sheet of settings, saves and recordings.

/** @import { Game } from "../drama/game.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Sheet } from "./sheet.js" */

import { button, checkbox, element } from "./dom.js";
import { download } from "./download.js";
import { word } from "./words.js";

/**
 * @typedef {object} Menu
 * @property {Game} game
 * @property {Sheet} sheet
 * @property {string} title
 * @property {Settings} settings
 * @property {(changes: Partial<Settings>) => void} change
 * @property {(() => Node)[]} extras Rows that other parts of the page add.
 */

/** @param {Menu} menu */
export function openMenu({ game, sheet, title, settings, change, extras }) {
  const textOnly = checkbox(word("text_only"), settings.isTextOnly, (isOn) => {
    realTime.input.checked = !isOn;
    change({ isTextOnly: isOn, isByTurns: isOn });
  });
  const realTime = checkbox(word("real_time"), !settings.isByTurns, (isOn) => change({ isByTurns: !isOn }));
  const file = element("input", { type: "file", hidden: true });
  file.onchange = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    try {
      await game.send("restore", { name: chosen.name, game: await chosen.text() });
      sheet.view.close();
    } catch (error) {
      sheet.open(word("open_save"), [element("p", {}, /** @type {Error} */ (error).message)]);
    }
  };
  const askToRestart = () =>
    sheet.open(word("restart"), [
      element("p", {}, word("restart_sure")),
      button(word("restart"), () => game.restart(), "primary"),
    ]);
  const rows = [
    realTime.label,
    textOnly.label,
    ...extras.map((row) => row()),
    sheet.option(word("download_save"), async () => download(title, "save", (await game.send("keep")).game)),
    button(word("open_save"), () => file.click()),
    sheet.option(word("download_recording"), async () => download(title, "jsonl", (await game.send("keep")).recording)),
    button(word("restart"), askToRestart),
  ];
  sheet.open(word("menu"), [element("div", { className: "list" }, ...rows), file]);
}
