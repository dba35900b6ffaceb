// The WebAssembly host, for the conformance suite: a line of options, and then a reply for each line of request.

import { createInterface } from "node:readline";
import { Drama } from "callboard";

let drama;
for await (const line of createInterface(process.stdin)) {
  if (drama) {
    console.log(drama.ask(line));
  } else {
    drama = await Drama.open(JSON.parse(line, (_, it) => (it?.base64 ? Buffer.from(it.base64, "base64") : it)));
  }
}
