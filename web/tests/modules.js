// The playground's own modules, with the engine, for tests that need no browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { scratch, web } from "./program.js";

const native = (name) => readFileSync(join(web, "../build-web/web/native", name));
let bundles = 0;

/** All that the files export. They are named from web/. */
export async function importAll(files, schema = "{}") {
  const generated = {
    "carom:glue": { loader: "js", contents: native("carom_site.js") },
    "carom:wasm": {
      loader: "base64",
      contents: gzipSync(native("carom_site.wasm"), { level: 1 }),
    },
    "carom:schema": { loader: "json", contents: schema },
  };
  const supply = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^carom:/ }, ({ path }) => ({ path, namespace: "carom" }));
    onLoad({ filter: /./, namespace: "carom" }, ({ path }) => generated[path]);
  };
  const outfile = join(scratch, `modules-${bundles++}.mjs`);
  await build({
    stdin: {
      contents: files.map((file) => `export * from "./${file}";`).join("\n"),
      resolveDir: web,
    },
    plugins: [{ name: "generated", setup: supply }],
    bundle: true,
    format: "esm",
    outfile,
  });
  return import(pathToFileURL(outfile).href);
}
