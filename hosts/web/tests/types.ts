// The type checker must refuse each line that is marked, and accept the others.

import { Drama, type SayEvent } from "callboard";

const drama = await Drama.open({ story: "haunt", director: "timer" });
drama.track({ bodies: [{ id: "ann", x: 1, y: 2 }] });
export const said: SayEvent[] = drama.step(1).events.filter((event) => event.type === "say");
for (const event of drama.step({ seconds: 1 }).events) {
  if (event.type === "request" && event.kind === "move") drama.track(event.who, event.x, event.y);
  // @ts-expect-error
  if (event.type === "blink") event.text;
}
// @ts-expect-error
drama.step("1");
// @ts-expect-error
drama.direct({ who: "ann", order: "wait()", urgnet: true });
// @ts-expect-error
await Drama.open({ story: "haunt", director: "kind" });
