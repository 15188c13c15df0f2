// Builds dist/ from the TypeScript and from the folder in which Emscripten built web/native.
// Usage: node tools/build.js NATIVE_FOLDER BUILD_TYPE

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { compress } from "./compress.js";
import { buildManual } from "./manual.js";
import { makeOffline } from "./offline.js";

const native = resolve(process.argv[2]);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// Built aside, so that a build that fails leaves the last one whole.
const out = "dist.new";
const pages = ["index", "play", "playground", "watch"];

const glueOf = (module) => readFile(join(native, `${module}.js`), "utf8");
const wasm = await readFile(join(native, "carom_site.wasm"));
await writeFile(join(native, "glue.mjs"), `${await glueOf("carom_site")};export default Module`);
const { default: instantiate } = await import(pathToFileURL(join(native, "glue.mjs")));
const engine = await instantiate({
  instantiateWasm(imports, receive) {
    WebAssembly.instantiate(wasm, imports).then(({ instance }) => receive(instance));
    return {};
  },
});
await writeFile("src/engine/calls.ts", engine.typescript());

/** What the sources may import as `carom:NAME`, with one of the two modules. */
const generatedWith = async (module, thoroughly) => ({
  glue: { loader: "js", contents: await glueOf(module) },
  wasm: { loader: "base64", contents: compress(join(native, `${module}.wasm`), thoroughly) },
  schema: { loader: "json", contents: engine.runCall("jsonSchema", ["en"]).result },
});
const forPackage = await generatedWith("carom_engine", process.argv[3] !== "Debug");
const forSite = await generatedWith("carom_site", false);

const supply = (generated) => ({
  name: "generated",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^carom:/ }, ({ path }) => ({ path: path.slice(6), namespace: "carom" }));
    onLoad({ filter: /./, namespace: "carom" }, ({ path }) => generated[path]);
    onLoad({ filter: /element\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], minify: true, write: false });
      return { loader: "text", contents: outputFiles[0].text };
    });
  },
});

const bundle = (generated, options) =>
  build({
    absWorkingDir: process.cwd(), // esbuild's own is the folder in which it was imported
    bundle: true,
    minify: true,
    target: ["es2022", "safari15"], // which cannot play, but can say so
    loader: { ".toml": "text" },
    plugins: [supply(generated)],
    logLevel: "warning",
    ...options,
  });

/** Not by `replace` with a string, to which `$` is special. */
const fill = (template, marker, text) => template.replaceAll(marker, () => text);

async function buildPackage() {
  await bundle(forPackage, {
    entryPoints: { carom: "src/index.ts" },
    format: "esm",
    // Node imports this file too. lit-html's build for Node works with or without a document.
    platform: "node",
    outdir: out,
  });
  await bundle(forPackage, {
    entryPoints: ["src/index.ts"],
    format: "iife",
    globalName: "carom",
    outfile: `${out}/carom.global.js`,
  });
  await copyFile("../LICENSE", `${out}/LICENSE`);
  const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"];
  execFileSync(process.execPath, [...tsc, "--outDir", `${out}/types`], { stdio: "inherit" });
}

async function buildExportTemplate() {
  const { outputFiles } = await bundle(forPackage, {
    entryPoints: ["src/exported/main.ts"],
    write: false,
  });
  const script = outputFiles[0].text;
  const hash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
  const page = fill(await readFile("src/exported/page.html", "utf8"), "@SCRIPT_HASH@", hash);
  const template = fill(page, "@SCRIPT@", script);
  await writeFile(`${out}/assets/export.html`, template);
  return template;
}

async function buildSite() {
  const sources = pages.flatMap((page) => [`site/${page}.ts`, `site/${page}.css`]);
  await bundle(forSite, {
    entryPoints: [...sources, "site/playground/worker.ts", "site/manual.css"],
    entryNames: "[name]",
    format: "esm",
    splitting: true,
    outdir: `${out}/assets`,
  });
  const layout = await readFile("site/layout.html", "utf8");
  for (const page of pages) {
    const content = await readFile(`site/${page}.html`, "utf8");
    await writeFile(
      `${out}/${page}.html`,
      fill(fill(layout, "@PAGE@", page), "@CONTENT@", content),
    );
  }
  await buildManual(`${out}/docs`);
  await copyFile("site/icon.svg", `${out}/icon.svg`);
}

await rm(out, { recursive: true, force: true });
await mkdir(`${out}/assets`, { recursive: true });
const [template] = await Promise.all([buildExportTemplate(), buildSite()]);
await makeOffline(out);
await writeFile(`${out}/export.html`, template); // for the command line
await buildPackage();
await rm("dist", { recursive: true, force: true });
await rename(out, "dist");
