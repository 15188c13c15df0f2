// Packs the WebAssembly module for src/engine/engine.ts, a third smaller than gzip would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const features = "simd exception-handling bulk-memory nontrapping-float-to-int sign-ext".split(" ");
const lzma = ["--format=lzma", "--lzma1=preset=9e,dict=1MiB,nice=273,lc=1,pb=0"];

const run = (program, args, input) => execFileSync(program, args, { input, maxBuffer: 1 << 26 });
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Functions with like names are alike, and pack best side by side. The names are then dropped. */
const sorted = (file) =>
  run(process.execPath, [
    beside("../node_modules/binaryen/bin/wasm-opt"),
    ...features.map((feature) => `--enable-${feature}`),
    ...["--reorder-functions-by-name", "--shrink-level=2", "--strip-target-features"],
    ...[file, "--output=-"],
  ]);

export async function pack(file) {
  const { code } = await transform(await readFile(beside("../src/engine/streams.ts")), {
    loader: "ts",
  });
  const { deal, gather } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const module = sorted(file);
  const dealt = deal(module);
  assert.ok(module.equals(gather(dealt)), "src/engine/streams.ts misreads an instruction");
  return run("xz", lzma, dealt);
}
