// Granny, run from a range's DIS traffic alone: nothing in the page is touched until the review is opened.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { test } from "node:test";
import { lines, openStudio } from "./support.js";

// These are as in stories/granny/range.ron.
const [LATITUDE, LONGITUDE] = [33.3, -117.35].map((degrees) => (degrees * Math.PI) / 180);
const GRANNY = [1, 20, 1];
const MARINE_ACTION = 900002;

const SQUAD = { SERGEANT: [1, 2, 1], RIFLEMAN: [1, 2, 4] };

/** A spot on the map, as measured from the Earth's centre. */
function onEarth([east, south]) {
  const { sin, cos, sqrt } = Math;
  const flattening = 0.00669437999014;
  const radius = 6378137 / sqrt(1 - flattening * sin(LATITUDE) ** 2);
  const out = radius * cos(LATITUDE) + south * sin(LATITUDE);
  const up = radius * (1 - flattening) * sin(LATITUDE) - south * cos(LATITUDE);
  return [out * cos(LONGITUDE) - east * sin(LONGITUDE), out * sin(LONGITUDE) + east * cos(LONGITUDE), up];
}

/** A packet of exercise 1, stamped now, with the ids that its body begins with. */
function packet(type, length, ids) {
  const bytes = Buffer.alloc(length);
  bytes.set([7, 1, type]);
  bytes.writeUInt32BE(Math.floor(((Date.now() % 3_600_000) / 3_600_000) * 2 ** 31) * 2 + 1, 4);
  bytes.writeUInt16BE(length, 8);
  ids.flat().forEach((number, index) => bytes.writeUInt16BE(number, 12 + 2 * index));
  return bytes;
}

function entityState(marking, spot) {
  const bytes = packet(1, 144, [SQUAD[marking]]);
  onEarth(spot).forEach((metres, axis) => bytes.writeDoubleBE(metres, 48 + 8 * axis));
  bytes.write(`\x01${marking}`, 128);
  return bytes;
}

function knock() {
  const bytes = packet(19, 48, [[1, 2, 0], GRANNY]);
  [1, 0, MARINE_ACTION, 1].forEach((number, index) => bytes.writeUInt32BE(number, 32 + 4 * index));
  return bytes;
}

const SHOT = [SQUAD.RIFLEMAN, GRANNY, [0, 0, 0], [1, 2, 1]];

function hit() {
  const bytes = packet(3, 104, SHOT);
  bytes[100] = 1;
  return bytes;
}

/** A port of loopback that was free a moment ago. */
async function freePort() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  await once(socket.close(), "close");
  return port;
}

test("Granny is run from DIS traffic alone, from the knock to the shot, and the review shows both", async (t) => {
  const port = await freePort();
  const { page, address } = await openStudio(t, "granny", "--dis", `127.0.0.1:${port}`);
  const range = createSocket("udp4").bind(0, "127.0.0.1");
  const send = (bytes) => range.send(bytes, port, "127.0.0.1");
  const spots = { SERGEANT: [6.5, 7.5], RIFLEMAN: [5.5, 6.5] };
  const tracking = setInterval(() => Object.entries(spots).forEach((it) => send(entityState(...it))), 200);
  t.after(() => (clearInterval(tracking), range.close()));

  await lines(page, "The rifleman enters the alley").waitFor();
  send(knock());
  await lines(page, "The squad knocks.").waitFor();
  await lines(page, "Granny:").first().waitFor();
  Object.assign(spots, { SERGEANT: [10.5, 8.5], RIFLEMAN: [9.5, 6.5] });
  await lines(page, "Get behind me, child!").waitFor();
  send(packet(2, 96, SHOT));
  await lines(page, "If you must aim at somebody, aim at me!").waitFor();
  send(hit());
  await lines(page, "Granny falls").waitFor();

  await page.goto(new URL("review", address).href);
  const rows = await page.locator(".timeline tbody tr").allInnerTexts();
  const order = [
    /The squad knocks/,
    /rifleman enters her room/,
    /The rifleman\s+Shots fired/,
    /The rifleman\s+Granny hit/,
  ];
  const places = order.map((words) => rows.findIndex((row) => words.test(row)));
  assert.ok(
    places[0] >= 0 && places.every((place, index) => index === 0 || place > places[index - 1]),
    rows.join("\n"),
  );
  const goal = (label) => page.locator(".marks tr").filter({ hasText: label }).innerText();
  assert.match(await goal("Knocked before going in"), /Met at \d:\d\d/);
  assert.match(await goal("Held fire"), /Broken at \d:\d\d/);
  assert.match(await page.locator(".totals [data-who=rifleman]").innerText(), /\b0 of 45\s+0%: not a pass/);
  assert.match(await page.locator(".totals [data-who=sergeant]").innerText(), /45 of 45/);
  assert.equal(await page.locator(".track[data-who=rifleman] .pin[data-kind=signal]").count(), 2);

  await page.getByLabel("Characters (").uncheck();
  assert.equal(await page.locator(".timeline tr.character:visible").count(), 0);
});
