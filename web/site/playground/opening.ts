// Files that are picked or dropped.

import { find, say, toast } from "../page.js";
import type { Board } from "./drawing/board.js";
import { holds, minus, type Point, times } from "./drawing/geometry.js";
import { freshName } from "./drawing/gestures.js";
import { idOf, tablesOf } from "./drawing/layout.js";
import { appendTables } from "./toml/edits.js";
import { mentions } from "./toml/values.js";
import type { FileTaker, Workbench } from "./workbench.js";

// As in src/scene/limits.hpp.
const maxSceneBytes = 4 << 20;
const maxFileBytes = 128 << 20;

const sceneName = /\.(toml|txt)$/i;
const drawingName = /\.svg$/i;

async function openScene(bench: Workbench, file: File): Promise<void> {
  let text;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    text = decoder.decode(await file.arrayBuffer());
  } catch {
    toast(say("notUtf8"));
    return;
  }
  const title = file.name.replace(sceneName, "");
  // Its pictures may have come before it.
  const named = Object.entries(bench.work.files).filter(([name]) => mentions(text, name));
  const same = bench.drafts.list().find((draft) => draft.text === text);
  if (same) await bench.resume(same);
  else bench.open({ text }, title);
  const { files } = bench.work;
  const renamed = bench.title !== title;
  bench.title = title;
  if (named.some(([name]) => !(name in files))) {
    bench.setFiles({ ...Object.fromEntries(named), ...files });
  } else if (!same || renamed) {
    bench.keep();
  }
  bench.dispatchEvent(new Event("changed"));
}

async function addAsset(bench: Workbench, file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  bench.setFiles({ ...bench.work.files, [file.name]: bytes });
  if (!mentions(bench.work.text, file.name)) toast(say("added"));
}

/** It goes where it was dropped, if that is in the world, and else in the middle. */
async function addDrawing(board: Board, file: File, dropped?: Point): Promise<void> {
  const { bench, viewport, element } = board;
  const [{ wallsOfSvg }, svg] = await Promise.all([import("./drawing/svg.js"), file.text()]);
  bench.stop();
  await bench.settled();
  const { layout } = bench;
  if (!layout) {
    toast(say("mendFirst"));
    return;
  }
  const { x, y } = element.getBoundingClientRect();
  const under = dropped && viewport.toWorld(minus(dropped, [x, y]));
  const inWorld = under && holds({ low: [0, 0], high: layout.size }, under);
  const at = board.snapFor(layout).point(inWorld ? under : times(layout.size, 0.5));
  const walls = wallsOfSvg(svg, freshName(layout.tree, "drawing"), at, layout.size);
  if (typeof walls === "string") {
    toast(say(walls));
    return;
  }
  const count = tablesOf(layout.tree.data, "walls").length;
  const ids = walls.map((_, index) => idOf("walls", count + index));
  board.add(appendTables(layout.tree, "walls", walls), ids);
}

/** A scene reads a backslash as a slash, so it could not name a file that has one. */
const nameable = (file: File): File =>
  file.name.includes("\\") ? new File([file], file.name.replaceAll("\\", "_")) : file;

async function take(bench: Workbench, files: File[], at?: Point): Promise<void> {
  const isScene = (file: File): boolean => sceneName.test(file.name);
  for (const file of files.map(nameable).sort((a, b) => Number(isScene(b)) - Number(isScene(a)))) {
    const isText = isScene(file) || drawingName.test(file.name);
    if (file.size > (isText ? maxSceneBytes : maxFileBytes)) {
      toast(say("largeFile"));
      continue;
    }
    let taken = false;
    for (const taker of bench.fileTakers.filter(({ names }) => names.test(file.name))) {
      taken ||= await taker.take(file, at);
    }
    if (!taken) toast(say("unknownFile"));
  }
}

export function takeFiles(board: Board): void {
  const { bench } = board;
  const always = (names: RegExp, act: (file: File, at?: Point) => Promise<void>): FileTaker => ({
    names,
    take: (file, at) => act(file, at).then(() => true),
  });
  bench.fileTakers.push(
    always(sceneName, (file) => openScene(bench, file)),
    always(drawingName, (file, at) => addDrawing(board, file, at)),
    always(/\.(png|jpe?g)$/i, (file) => addAsset(bench, file)),
  );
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
    void take(bench, files, [event.clientX, event.clientY]);
  });
}
