// The ways in which a scene leaves the playground.

import { save } from "../../src/element/requests.js";
import { words as elementWords } from "../../src/element/words.js";
import { find, language, reasonFor, say, toast } from "../page.js";
import { dialogOf } from "./elements.js";
import { BadLink, writeLink } from "./share-link.js";
import { mentions } from "./toml/values.js";
import type { Workbench } from "./workbench.js";

/** The longer side of a video in the scene's own shape, in px. */
const videoSide = 1280;

function complain(error: unknown): void {
  toast(error instanceof BadLink ? say(error.reason) : reasonFor(error));
}

function onClick(selector: string, act: () => Promise<void> | void): void {
  const attempt = async (): Promise<void> => act();
  find(selector, HTMLElement).addEventListener("click", () => void attempt().catch(complain));
}

export function offerSaving(bench: Workbench): void {
  const saveText = (): void => save(`${bench.name}.toml`, bench.work.text, "application/toml");
  onClick("#save", saveText);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveText();
  });
}

export function offerSharing(bench: Workbench): void {
  const dialog = dialogOf("#sharing");
  const link = find("#link", HTMLInputElement);
  const copy = find("#copy", HTMLButtonElement);
  onClick("#share", async () => {
    const { text, files, seed, knobs } = await bench.asSeen();
    const fragment = await writeLink({ text, seed, knobs });
    link.value = new URL(`#${fragment.toString()}`, location.href).href;
    find("#sharing-files", HTMLElement).hidden = !Object.keys(files).some((name) =>
      mentions(text, name),
    );
    copy.textContent = say("copy");
    copy.hidden = !isSecureContext; // which has no clipboard
    dialog.showModal();
    link.select();
  });
  onClick("#copy", async () => {
    const copied = await navigator.clipboard.writeText(link.value).then(
      () => true,
      () => false,
    );
    copy.textContent = say(copied ? "copied" : "copyByHand");
    if (!copied) link.select();
  });
}

export function offerExport(bench: Workbench): void {
  onClick("#export", async () => {
    const response = await fetch(new URL("export.html", import.meta.url)).catch(() => undefined);
    if (!response?.ok) throw new Error(elementWords[language()].notFetched("export.html"));
    const template = await response.text();
    const { seed, knobs } = await bench.asSeen();
    await bench.load();
    // An edit may have taken a knob away since it was turned.
    const isKnob = ([path]: string[]): boolean => bench.scene.knobs.some((k) => k.path === path);
    const turned = Object.fromEntries(Object.entries(knobs).filter(isKnob));
    save(`${bench.name}.html`, await bench.scene.exportPage(template, seed, turned), "text/html");
  });
}

/** Encoders want even sides. */
function videoSize({ scene }: Workbench, choice: string): { width: number; height: number } {
  const [width, height] = choice.split("x").map(Number);
  if (width && height) return { width, height };
  const own = scene.info ?? { width: 1, height: 1 };
  const scale = videoSide / Math.max(own.width, own.height);
  const even = (side: number): number => Math.max(16, 2 * Math.round((side * scale) / 2));
  return { width: even(own.width), height: even(own.height) };
}

export function offerVideo(bench: Workbench): void {
  const dialog = dialogOf("#filming");
  const start = find("#film-start", HTMLButtonElement);
  const progress = find("#film-progress", HTMLProgressElement);
  let closing = new AbortController();
  const film = async (): Promise<void> => {
    const { signal } = closing;
    await Promise.race([bench.load(), new Promise((closed) => (signal.onabort = closed))]);
    const request = {
      ...videoSize(bench, find("#film-size", HTMLSelectElement).value),
      seconds: find("#film-seconds", HTMLInputElement).valueAsNumber,
      autoplay: find("#film-player", HTMLSelectElement).value === "computer",
    };
    const video = await bench.scene.film(request, (done) => (progress.value = done), signal);
    if (typeof video === "string") toast(say(video));
    else if (video) save(bench.name + video.extension, video.bytes, video.type);
  };
  onClick("#video", () => {
    if (bench.playing) bench.scene.pause();
    progress.value = 0;
    closing = new AbortController();
    dialog.showModal();
  });
  dialog.addEventListener("close", () => closing.abort());
  find("#film", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    start.disabled = true;
    void film()
      .catch((error: unknown) => toast(say("notFilmed") + reasonFor(error)))
      .finally(() => {
        start.disabled = false;
        dialog.close();
      });
  });
}
