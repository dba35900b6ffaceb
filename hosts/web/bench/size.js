// Says how large the engine is: as it lies in the package, and by itself as a web server would send it.

import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { unpacked } from "../scripts/pack.js";

const file = readFileSync(new URL("../dist/callboard.wasm", import.meta.url));
const engine = await unpacked(file);
const sizes = { file, engine, gzip: gzipSync(engine, { level: 9 }), Brotli: brotliCompressSync(engine) };
for (const [name, bytes] of Object.entries(sizes)) console.log(`${name}: ${(bytes.length / 1e6).toFixed(2)} MB`);
