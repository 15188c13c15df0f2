// Files that are picked or dropped.

import { find, say, toast } from "../page.js";
import type { Workbench } from "./workbench.js";

// As in src/scene/limits.hpp.
const maxSceneBytes = 4 << 20;
const maxFileBytes = 32 << 20;

const sceneName = /\.(toml|txt)$/i;
const assetName = /\.(png|jpe?g|midi?|wav)$/i;

async function openScene(bench: Workbench, file: File): Promise<void> {
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    toast(say("notUtf8"));
    return;
  }
  // Its pictures may have come before it.
  const named = Object.entries(bench.work.files).filter(([name]) => text.includes(name));
  bench.open(
    { text, seed: "", files: Object.fromEntries(named) },
    file.name.replace(sceneName, ""),
  );
  bench.keep();
}

async function addAsset(bench: Workbench, file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  bench.setFiles({ ...bench.work.files, [file.name]: bytes });
  if (!bench.work.text.includes(file.name)) toast(say("added"));
}

async function take(bench: Workbench, files: File[]): Promise<void> {
  const isScene = (file: File): boolean => sceneName.test(file.name);
  for (const file of files.sort((a, b) => Number(isScene(b)) - Number(isScene(a)))) {
    if (file.size > (isScene(file) ? maxSceneBytes : maxFileBytes)) toast(say("largeFile"));
    else if (isScene(file)) await openScene(bench, file);
    else if (assetName.test(file.name)) await addAsset(bench, file);
    else toast(say("unknownFile"));
  }
}

export function takeFiles(bench: Workbench): void {
  const picker = find("#picker", HTMLInputElement);
  find("#open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    void take(bench, [...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be picked again
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    void take(bench, files);
  });
}
