// Starts the page, as a player or as a screen.

/** @import { Site } from "./types.js" */

import { Game } from "./drama/game.js";
import { button, element } from "./page/dom.js";
import { download } from "./page/download.js";
import { inChosenLanguage, languageRows } from "./page/language.js";
import { notify } from "./page/notices.js";
import { PlayerPage } from "./page/player.js";
import { ScreenPage } from "./page/screen.js";
import { loadSettings } from "./page/settings.js";
import { useWords, word } from "./page/words.js";

/** These are set by `story.js` and `engine.js`, which the export writes. */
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
    const rescue = lost && button(word("download_old"), () => download(site.title, "save", lost.game));
    notify(trouble, ...(rescue ? [rescue] : []));
  });
  const [set, settings] = await Promise.all([game.start(callboardEngine), loadSettings(query)]);
  useWords(set.words);
  const page = new PlayerPage({ game, site, set, settings, framesASecond });
  page.menuRows.push(...languageRows(site));
  return page;
}

/**
 * It is async so that a bad address is reported like any other failure to start.
 * @param {Site} site
 */
async function watch(site) {
  return new ScreenPage({ site, query, framesASecond });
}

useWords(callboardSite.words);
(query.has("screen") ? watch(callboardSite) : play(callboardSite)).then(
  // For the browser's console, and for tests.
  (page) => Object.assign(globalThis, { callboard: page }),
  (error) => notify("failed", element("pre", {}, error.message)),
);
