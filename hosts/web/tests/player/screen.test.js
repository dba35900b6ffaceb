import assert from "node:assert/strict";
import { test } from "node:test";
import { button, open, openOther, publish, reload, serve, told } from "./support.js";

/** Waits until something is true of Granny's figure. */
function granny(page, holds) {
  return page.waitForFunction(`[globalThis.callboard?.stage?.cast.actor("granny")].some((it) => it && (${holds})(it))`);
}

test("Granny answers the instructor's controls on a second screen", async (t) => {
  const site = await publish(t, "granny");
  const studio = await serve(t, "studio", "granny", "--port", "0", "--allow-origin", new URL(site).origin);
  const screen = await open(t, site, `screen=${studio}&on=granny`);
  await granny(screen, ({ pose }) => pose.kneel === 0);
  const station = await openOther(t, studio);
  await button(station, "r Rant").click();
  if (await button(station, "Play").isVisible()) await button(station, "Play").click();

  const subtitle = await screen.locator(".subtitle:not(:empty)").textContent();
  await station.getByRole("log").getByText(subtitle).first().waitFor();
  await granny(screen, ({ pose }) => pose.right_hand[2] > -0.28 && Math.abs(pose.frown) + Math.abs(pose.stare) > 0.1);
  await button(station, "s Surrender").click();
  await granny(screen, ({ pose }) => pose.kneel > 0.95 && pose.left_hand[2] > 0.3);
  const drawn = await screen.evaluate(() => globalThis.callboard.stage.cast.visible.map(({ id }) => id));
  assert.deepEqual(drawn, ["granny", "grandson"]);
});

test("a screen follows a drama that another client steps under `serve --listen`", async (t) => {
  const site = await publish(t, "granny");
  const address = await serve(t, "serve", "granny", "--listen", "0", "--allow-origin", new URL(site).origin);
  const screen = await open(t, site, `screen=${address}&on=granny`);
  await granny(screen, ({ pose }) => pose.lie === 0);
  await screen.evaluate(async (address) => {
    const socket = new WebSocket(address);
    await new Promise((resolve) => (socket.onopen = resolve));
    const calls = [
      { method: "control", params: ["granny_hit"] },
      { method: "step", params: [3] },
    ];
    socket.send(JSON.stringify(calls.map((call) => ({ jsonrpc: "2.0", ...call }))));
  }, address);
  await granny(screen, ({ pose }) => pose.lie > 0.95);
});

test("a screen says why it can show nothing", async (t) => {
  const site = await publish(t, "granny");
  const address = await serve(t, "serve", "granny", "--listen", "0", "--allow-origin", new URL(site).origin);
  const misnamed = await open(t, site, `screen=${address}&on=grany`);
  await misnamed.getByText("`on=grany` names no character").waitFor();
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const withoutWebGl = await open(t, site, `screen=${address}`, { prepare });
  await withoutWebGl.getByText("WebGL").waitFor();
});

test("a story with no player is run from its own page, by its controls", async (t) => {
  const page = await open(t, await publish(t, "granny"), "seed=1");
  await button(page, "Surrender").click();
  await granny(page, ({ pose }) => pose.kneel > 0.95);
  await told(page, /^Surrender$/);
  await reload(page, { isByTheClock: true });
  await granny(page, ({ pose }) => pose.kneel > 0.95);
});
