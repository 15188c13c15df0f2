// The search for a seed whose game ends as wanted, as `carom find` does it.

import { proxy } from "comlink";
import { toUtf8 } from "../../../src/engine/bytes.js";
import type { TriedSeed } from "../../../src/engine/calls.js";
import { find, language, say } from "../../page.js";
import { buttonOf, make } from "../elements.js";
import type { Workbench } from "../workbench.js";
import { Task } from "./task.js";

const lastSeed = 10_000;
const seedsWanted = 6;

export function offerSeedSearch(bench: Workbench): void {
  const list = find("#found-seeds", HTMLElement);
  const earliest = find("#search-earliest", HTMLInputElement);
  const latest = find("#search-latest", HTMLInputElement);
  earliest.addEventListener("input", () => (latest.min = earliest.value));

  const offer = (seed: number, { seconds, words }: TriedSeed): void => {
    const label = `${seed} · ${seconds.toFixed(1)} s · ${words.split("\n", 1).join("")}`;
    const play = (): void => {
      task.dialog.close();
      bench.setSeed(String(seed));
      bench.play();
    };
    list.append(make("li", {}, buttonOf(play, {}, label)));
  };

  const task = new Task("#searching", async (studio, live) => {
    list.replaceChildren();
    const { text, files, knobs } = await bench.asSeen();
    const tally = { fits: 0, early: 0, late: 0, unmet: 0 };
    const onTried = (seed: number, tried: TriedSeed): boolean => {
      if (!live()) return false;
      tally[tried.verdict]++;
      if (tried.verdict === "fits") offer(seed, tried);
      task.progress.value = Math.max(seed / lastSeed, tally.fits / seedsWanted);
      task.status.textContent = say("searchTally").replace(/\{(\w+)\}/g, (_, key: string) =>
        String(tally[key as keyof typeof tally]),
      );
      return tally.fits < seedsWanted;
    };
    const [x, y] = bench.window;
    const request = {
      earliest: earliest.valueAsNumber,
      latest: latest.valueAsNumber,
      comparison: find("#search-if", HTMLInputElement).value.trim(),
      knobs,
      window: { x, y },
      language: language(),
    };
    const source = { name: bench.name, text: toUtf8(text), files, settings: [] };
    await studio.search(source, request, lastSeed, proxy(onTried));
  });

  // Seeds that were found for another scene mean nothing.
  bench.addEventListener("opened", () => {
    list.replaceChildren();
    task.status.textContent = "";
  });
  find("#find-seed", HTMLButtonElement).addEventListener("click", () => {
    if (bench.playing) bench.scene.pause();
    task.dialog.showModal();
  });
}
