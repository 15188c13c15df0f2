// Where an element's scene comes from.

import { builtinText, type Language } from "../engine/builtins.js";
import { toUtf8 } from "../engine/bytes.js";
import type { Source } from "../engine/calls.js";
import { SceneError } from "../engine/scene-error.js";
import type { Files } from "../engine/source.js";
import type { SceneInfo } from "../stage/types.js";
import type { StageMethods } from "../stage/mount.js";
import { languageOf, words } from "./words.js";

export interface Origin {
  name: string;
  text: string | Uint8Array;
  /** The address beside which its files are fetched. Without one, it can fetch nothing. */
  base?: string;
  builtin?: true;
}

/** With the address that it came from, after any redirection. */
async function download(
  address: URL,
  signal: AbortSignal,
): Promise<{ bytes: Uint8Array; url: string } | undefined> {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok) return undefined;
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Some hosts answer with their index page for a file that they lack. Others call everything
    // HTML, so the bytes decide: no scene, picture or sound begins with a tag.
    const isPage = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
    return isPage ? undefined : { bytes, url: response.url || address.href };
  } catch {
    signal.throwIfAborted();
    return undefined;
  }
}

/** Takes off the indentation of the page, which would shift a scene's maps. */
function dedent(text: string): string {
  const lines = text.replace(/^[ \t]*\r?\n/, "").split("\n");
  const indent = lines
    .map((line) => line.search(/\S/))
    .reduce((least, own) => (own < 0 ? least : Math.min(least, own)), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** Nothing if the element names no scene. */
export async function findOrigin(
  element: Element,
  text: string | undefined,
  signal: AbortSignal,
): Promise<Origin | undefined> {
  if (text !== undefined) return { name: "scene", text };
  const src = element.getAttribute("src");
  if (src) {
    const address = new URL(src, document.baseURI);
    const found = await download(address, signal);
    if (!found) throw new SceneError(words[languageOf(element)].notFetched(src));
    return { name: src, text: found.bytes, base: found.url };
  }
  const name = element.getAttribute("name");
  if (name) return { name, text: await builtinText(name, languageOf(element)), builtin: true };
  if (document.readyState === "loading") {
    // Its text may not have been parsed yet.
    await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { signal }));
  }
  const inline = element.textContent;
  return inline.trim()
    ? { name: "scene", text: dedent(inline), base: document.baseURI }
    : undefined;
}

/** Every part is escaped, so that no name can spell another host or a query. */
const beside = (base: string, name: string): URL =>
  new URL(`./${name.split("/").map(encodeURIComponent).join("/")}`, base);

/** Loads the scene once to learn which files it names, and again when they have been fetched. */
export async function loadOnto(
  stage: StageMethods,
  { name, text, base }: Origin,
  { files, settings, language }: Pick<Source, "files" | "settings"> & { language: Language },
  signal: AbortSignal,
): Promise<SceneInfo> {
  const bytes = typeof text === "string" ? toUtf8(text) : text;
  const load = async (known: Files): Promise<SceneInfo> =>
    stage.load({ name, text: bytes, files: known, settings }, language);
  const first = load(files);
  if (base === undefined) return first;
  // A scene that loads may lack a file too: a built-in picture of that name stands in for it.
  const { missing } = await first.catch((error: unknown) => {
    if (error instanceof SceneError) return error;
    throw error;
  });
  if (missing.length === 0) return first;
  const fetched: Record<string, Uint8Array> = {};
  await Promise.all(
    [...new Set(missing)].map(async (file) => {
      const found = await download(beside(base, file), signal);
      if (found) fetched[file] = found.bytes;
    }),
  );
  signal.throwIfAborted();
  return load({ ...files, ...fetched });
}
