// Says how large the WebAssembly is as a web server would send it.

import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

const wasm = readFileSync(new URL("../dist/callboard.wasm", import.meta.url));
const sizes = { plain: wasm, gzip: gzipSync(wasm, { level: 9 }), Brotli: brotliCompressSync(wasm) };
for (const [name, bytes] of Object.entries(sizes)) console.log(`${name}: ${(bytes.length / 1e6).toFixed(2)} MB`);
