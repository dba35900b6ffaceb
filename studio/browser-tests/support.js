// A real studio and a real headless Chromium, for one test.
//
// `CALLBOARD` names the program, if it is not the workspace's debug build, and `CHROMIUM` the browser, if it is not on
// the path.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.CALLBOARD ?? fileURLToPath(new URL("../../target/debug/callboard", import.meta.url));
/** Only a test that is going to fail waits this long. */
const PATIENCE_MILLISECONDS = 120_000;

let browser;
before(async () => {
  const folders = process.env.PATH.split(delimiter);
  const installed = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const executablePath = process.env.CHROMIUM ?? installed.find(existsSync);
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser?.close());

/** Starts a studio that lasts as long as the test, and opens its page. */
export async function openStudio(t, story, ...flags) {
  const studio = spawn(PROGRAM, ["studio", story, "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(studio, "exit");
  const stop = () => (studio.kill(), exited);
  t.after(stop);
  const failure = exited.then(([status]) => [`the studio ended with status ${status}`]);
  const [address] = await Promise.race([once(createInterface(studio.stdout), "line"), failure]);
  assert.match(address, /^http:/);
  return { page: await openTab(t, address), address, stop };
}

/** The test fails if the tab throws, breaks its security policy, or asks for anything that is not the studio's. */
export async function openTab(t, address) {
  const [page, faults] = [await browser.newPage({ viewport: { width: 1366, height: 768 } }), []];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (it) => it.type() === "error" && !it.text().startsWith("WebSocket") && faults.push(it.text()));
  page.on("request", (request) => request.url().startsWith(new URL("/", address).href) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.getByRole("group", { name: "Map" }).waitFor();
  return page;
}

/** A folder that lasts as long as the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "callboard-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A copy of a built-in story, to be edited. */
export function copyOf(t, story) {
  const folder = join(scratch(t), story);
  execFileSync(PROGRAM, ["new", folder, "--from", story], { stdio: "ignore" });
  return folder;
}

/** Replaces some text in a file, and gives the line that it was on. */
export function edit(file, old, replacement) {
  const text = readFileSync(file, "utf8");
  assert.ok(text.includes(old), `${file} has no ${old}`);
  writeFileSync(file, text.replace(old, replacement));
  return text.slice(0, text.indexOf(old)).split("\n").length;
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The transcript's lines that have some text. */
export function lines(page, hasText) {
  return page.getByRole("log").locator("p").filter({ hasText });
}

export async function type(page, command) {
  await page.getByLabel("Command").fill(command);
  await page.getByLabel("Command").press("Enter");
}

export function setSpeed(page, speed) {
  return page.getByLabel("Speed").selectOption(String(speed));
}

/** Pauses a play that is running, and gives the time that it stopped at. */
export async function pause(page) {
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  return page.getByRole("timer").textContent();
}

export function timeIs(page, time) {
  return page.getByRole("timer").filter({ hasText: time }).waitFor();
}

/** The pixel in the middle of something on the page. */
export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
