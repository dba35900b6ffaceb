// `CHROMIUM` names the browser, if it is not on the path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
import { Drama } from "callboard";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

function serveFile(request, response) {
  const path = join(import.meta.dirname, "..", new URL(request.url, "http://localhost").pathname);
  if (!existsSync(path) || !TYPES[extname(path)]) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(path)] }).end(readFileSync(path));
}

test("the example page plays, and a browser gives the bytes that Node.js does", async (t) => {
  const server = createServer(serveFile).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  const installed = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? installed.find(existsSync);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());

  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  await page.goto(`http://127.0.0.1:${server.address().port}/examples/index.html`);
  await page.getByText("You wake on your feet").waitFor();
  await page.getByLabel("Command").fill("examine <b>zeppelin</b>");
  await page.keyboard.press("Enter");
  await page.getByText("> examine <b>zeppelin</b>").waitFor();

  const step = '{"jsonrpc": "2.0", "id": 1, "method": "step", "params": [120]}';
  const inBrowser = await page.evaluate(async (step) => {
    const { Drama } = await import("/dist/index.js");
    return (await Drama.open({ story: "haunt-scene" })).ask(step);
  }, step);
  assert.equal(inBrowser, (await Drama.open({ story: "haunt-scene" })).ask(step));
  assert.deepEqual(faults, []);
});
