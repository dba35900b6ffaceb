// Exported sites, served from a subfolder, in a real headless Chromium.
//
// `CALLBOARD` names the command, if it is not the workspace's debug build, and `CHROMIUM` the browser, if it is not on
// the path.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const CHECKOUT = join(import.meta.dirname, "../../../..");
const PROGRAM = process.env.CALLBOARD ?? join(CHECKOUT, "target/debug/callboard");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Only a test that is going to fail waits this long. */
const PATIENCE_MILLISECONDS = 120_000;
export const LAPTOP = { viewport: { width: 1000, height: 600 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

let launching;
after(async () => (await launching)?.close());

function browser() {
  const installed = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? installed.find(existsSync);
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  return (launching ??= chromium.launch({ executablePath, args }));
}

/** A folder with some files in it, which lasts as long as the test. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "callboard-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** Runs the export as a user in `folder` would. */
export function runExport(folder, ...words) {
  const npm = ["--prefix", join(CHECKOUT, "hosts/web"), "--silent", "run", "export", "--", ...words];
  return spawnSync("npm", npm, { cwd: folder, encoding: "utf8" });
}

/** Exports a story, serves it from a subfolder, and gives its address. */
export async function publish(t, story, folder = scratch(t)) {
  const { status, stderr } = runExport(folder, story, "public/some where/deep");
  assert.equal(status, 0, stderr);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = join(folder, "public", decodeURIComponent(pathname).replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" })
      .end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some%20where/deep/`;
}

/**
 * Opens a site in a browser that has never seen it. The test fails if the page throws, or asks for anything that is not
 * the site's. Software WebGL is slow, so it draws one picture a second.
 */
export async function open(t, site, query, { device = LAPTOP, prepare } = {}) {
  const [context, faults] = [await (await browser()).newContext(device), []];
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (it) => it.url().startsWith(site) || /^(blob|data):/.test(it.url()) || faults.push(it.url()));
  page.on("response", (it) => it.ok() || faults.push(it.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${site}index.html?fps=1&${query}`);
  if (!query.includes("screen=")) await page.locator("body[data-turn]").waitFor();
  return page;
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function transcript(page) {
  return page.getByRole("log").locator("> *").allTextContents();
}

/** Waits for some words in the transcript. */
export function told(page, hasText) {
  return page.getByRole("log").locator("> *").filter({ hasText }).first().waitFor();
}

/** Skips to the end of the turn, once all that has been sent has been answered. */
export function finish(page) {
  return page.evaluate(() => globalThis.callboard.game.send("finish"));
}

/** Types a command, and skips to its end. */
export async function type(page, command) {
  await page.getByLabel("Command", { exact: true }).fill(command);
  await page.keyboard.press("Enter");
  await finish(page);
}

/** Reloads the page, and checks that its transcript is as it was. A story that runs by the clock may have added to it. */
export async function reload(page, { isByTheClock = false } = {}) {
  const before = await transcript(page);
  await page.reload();
  await page.locator("body[data-turn]").waitFor();
  const after = await transcript(page);
  assert.deepEqual(isByTheClock ? after.slice(0, before.length) : after, before);
}

/** The commands of a walkthrough. */
export function walkthrough(path) {
  const lines = readFileSync(join(CHECKOUT, path), "utf8").split("\n");
  return lines.map((line) => line.trim()).filter((line) => /^[^#?]/.test(line));
}

/** Downloads something from the menu into a folder, and gives its path. */
export async function download(page, label, folder) {
  await button(page, "Menu").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return join(folder, file.suggestedFilename());
}

/** What the `callboard` command prints. */
export function callboard(words, input = "") {
  return execFileSync(PROGRAM, words, { input, encoding: "utf8", stdio: "pipe" });
}

/** Starts `callboard studio` or `serve` for as long as the test lasts, and gives the address that it prints. */
export async function serve(t, ...words) {
  const server = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  t.after(() => (server.kill(), exited));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  assert.match(String(address), /^(http|ws):/);
  return address;
}

/** Opens a page that is no export, such as the studio's. */
export async function openOther(t, address) {
  const page = await (await browser()).newPage(LAPTOP);
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  t.after(() => page.close());
  await page.goto(address);
  return page;
}
