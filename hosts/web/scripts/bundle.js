// Puts the xz decoder, with its notice, inside the script that uses it, so that a page needs no bundler or import map.

import { join } from "node:path";
import { build } from "esbuild";

await build({
  absWorkingDir: join(import.meta.dirname, ".."),
  entryPoints: ["src/unpack.js"],
  outfile: "dist/unpack.js",
  bundle: true,
  format: "esm",
  legalComments: "inline",
  // The decoder asks for this only where `ReadableStream` is not a global.
  alias: { "stream/web": "data:text/javascript," },
});
