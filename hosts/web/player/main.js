// Starts the page, as a player or as a screen.

/** @import { Site } from "./types.js" */

import { Game } from "./drama/game.js";
import { button, download, element } from "./page/dom.js";
import { inChosenLanguage, languageRows } from "./page/language.js";
import { fileName } from "./page/menu.js";
import { notify } from "./page/notices.js";
import { PlayerPage } from "./page/player.js";
import { ScreenPage } from "./page/screen.js";
import { loadSettings } from "./page/settings.js";
import { useWords, word } from "./page/words.js";

/** The export's other two scripts leave these. */
const { callboardSite, callboardEngine } = /** @type {{callboardSite: Site, callboardEngine: string}} */ (
  /** @type {unknown} */ (globalThis)
);
const query = new URLSearchParams(location.search);
const framesASecond = Math.abs(Number(query.get("fps"))) || Infinity;

/** @param {Site} exported */
async function play(exported) {
  const site = await inChosenLanguage(exported, query);
  const seed = /^\d{1,15}$/.test(query.get("seed") ?? "") ? Number(query.get("seed")) : undefined;
  const game = new Game(site, seed, ({ trouble, lost }) => {
    const rescue = lost && button(word("download_old"), () => download(fileName(site.title, "save"), lost.game));
    notify(trouble, ...(rescue ? [rescue] : []));
  });
  const [set, settings] = await Promise.all([game.start(callboardEngine), loadSettings(query)]);
  useWords(set.words);
  const notices = document.querySelector(".notices") ?? "";
  const page = new PlayerPage({ game, site, set, settings, framesASecond });
  page.menuRows.push(...languageRows(site));
  document.body.append(notices);
  return page;
}

/** @param {Site} site */
async function watch(site) {
  return new ScreenPage({ site, query, framesASecond });
}

useWords(callboardSite.words);
(query.has("screen") ? watch(callboardSite) : play(callboardSite)).then(
  // For the browser's console, and for tests.
  (page) => Object.assign(globalThis, { callboard: page }),
  (error) => notify("failed", element("pre", {}, error.message)),
);
