// What a player asks of the page, and the files that a viewer drops on it.

import type { PlayerRequest, Result } from "../engine/calls.js";
import { messageOf } from "../engine/scene-error.js";
import { raise } from "./events.js";
import { decodeList } from "./list-file.js";
import type { Shadow } from "./shadow.js";

const maxListBytes = 1 << 20;
const downloadMilliseconds = 60_000;

export function save(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds);
}

export async function grant(
  { kind, name, text }: PlayerRequest,
  host: HTMLElement,
  shadow: Shadow,
  result: Result | undefined,
): Promise<void> {
  try {
    if (kind === "menu") raise(host, "menu", null);
    if (kind === "link" && result) raise(host, "link", result);
    if (kind === "save") save(name, text, "text/csv");
    if (kind === "fullScreen") {
      await (host.matches(":fullscreen") ? document.exitFullscreen() : host.requestFullscreen());
    }
    if (kind === "copy") {
      await navigator.clipboard.writeText(text);
      shadow.notify(shadow.words.copied);
    }
  } catch (error) {
    shadow.notify(kind === "copy" ? shadow.words.notCopied : messageOf(error));
  }
}

/** Returns what the viewer should be told, if anything. */
async function fillFrom(
  file: File,
  field: HTMLTextAreaElement,
): Promise<"largeList" | "notAList" | "guessedList" | undefined> {
  if (file.size > maxListBytes) return "largeList";
  // A folder cannot be read.
  const bytes = await file.arrayBuffer().catch(() => undefined);
  const list = bytes && decodeList(new Uint8Array(bytes));
  if (!list) return "notAList";
  field.value = list.text;
  field.dispatchEvent(new Event("input"));
  return list.guessed ? "guessedList" : undefined;
}

/** While a list of names is shown, a file that is dropped anywhere on the element replaces it. */
export function listenToDrops(host: HTMLElement, shadow: Shadow, signal: AbortSignal): void {
  const onDrag = (event: DragEvent): void => {
    const { field } = shadow.view;
    const file = event.dataTransfer?.files[0];
    if (!field || !event.dataTransfer?.types.includes("Files")) return;
    // The page may have its own use for other kinds of file.
    if (file && /\.(toml|png|jpe?g|midi?|wav|mp3|flac|ogg)$/i.test(file.name)) return;
    event.preventDefault();
    if (!file) return;
    event.stopPropagation();
    void fillFrom(file, field).then((remark) => {
      if (remark) shadow.notify(shadow.words[remark]);
    });
  };
  host.addEventListener("dragover", onDrag, { signal });
  host.addEventListener("drop", onDrag, { signal });
}
