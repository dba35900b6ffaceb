import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LAPTOP, button, callboard, finish, open, publish, runExport, scratch, told } from "./support.js";

function newStory(t) {
  const folder = scratch(t);
  callboard(["new", join(folder, "ferry")]);
  return folder;
}

async function type(page, label, command) {
  await page.getByLabel(label, { exact: true }).fill(command);
  await page.keyboard.press("Enter");
  await finish(page);
}

test("a French browser gets French, and the same game goes on in the language picked from the menu", async (t) => {
  const site = await publish(t, "ferry", newStory(t));
  const page = await open(t, site, "text&seed=1", { device: { ...LAPTOP, locale: "fr-CA" } });
  assert.deepEqual([await page.title(), await page.getAttribute("html", "lang")], ["Le Dernier Bac", "fr"]);
  await type(page, "Commande", "va au bureau, puis lis l'horaire");
  await told(page, "corrigée au crayon");
  await button(page, "Aide").click();
  await told(page, "Revenir un tour en arrière");
  assert.doesNotMatch(await page.locator("body").innerText(), /\b(the|you|and|wait|hint)\b/i);

  await button(page, "Menu").click();
  await page.getByLabel("Langue").selectOption("English");
  await told(page, "This save was made in another language.");
  await type(page, "Command", "journal");
  await told(page, "The last ferry leaves ten minutes early tonight.");
  await button(page, "Journal").click();
  await page.getByRole("dialog", { name: "Journal" }).getByText("leaves ten minutes early tonight").waitFor();

  await page.goto(`${site}index.html?text`);
  await told(page, "You have a ferry to catch");
});

test("an export is refused for a broken translation, and passes over a file that is named for no language", (t) => {
  const folder = newStory(t);
  writeFileSync(join(folder, "ferry/draft.po"), "not PO");
  assert.equal(runExport(folder, "ferry", "site", "--language", "fr-CA").stderr, "");
  assert.match(runExport(folder, "ferry", "site", "--language", "de").stderr, /no such file as `de.po`/);
  writeFileSync(join(folder, "ferry/pt_BR.po"), 'msgid "a"\nmsgstr "b');
  assert.match(runExport(folder, "ferry", "site").stderr, /no closing quote[^]*pt_BR.po:2:/);
});
