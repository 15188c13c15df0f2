// A game from a link or a file, to watch and then to try to beat. It is a stranger's scene, so it
// plays in a worker.

import { SceneError } from "../src/index.js";
import { offerGameSharing } from "./game-sharing.js";
import { find, part, say, startPage, toast } from "./page.js";
import { Sandbox } from "./playground/sandbox.js";
import { BadLink, readLink } from "./playground/share-link.js";
import type { Word } from "./words.js";

interface Ending {
  score: number | undefined;
  outcome: string | undefined;
  time: number;
}

/** Bytes, as `max_input_bytes` in src/scene/limits.hpp. */
const maxFileBytes = 64 << 20;

const scene = find("#scene", Sandbox);

let recording = "";
let watching = true;
/** What the link claims, until the game has been watched to its end. */
let toBeat: Ending | undefined;
let playAfresh: (() => void) | undefined;
let trouble: Word | undefined;

/** By the score, then by winning, and then a win by coming sooner and a loss by coming later. */
function verdict(mine: Ending, theirs: Ending): Word {
  const won = ({ outcome }: Ending): number => Number(outcome === "win");
  const lead =
    (mine.score ?? 0) - (theirs.score ?? 0) ||
    won(mine) - won(theirs) ||
    (mine.time - theirs.time) * (won(mine) ? -1 : 1);
  return lead > 0 ? "beaten" : lead < 0 ? "unbeaten" : "tied";
}

function render(): Promise<void> {
  const title = scene.info?.title || say("aGame");
  document.title = `${title} · Carom`;
  part("#title").textContent = title;
  const doing = recording ? say(watching ? "watching" : "trying") : "";
  const goal = toBeat?.score === undefined ? "" : ` ${say("toBeat")} ${toBeat.score}`;
  part("#about").textContent = trouble ? say(trouble) : doing + goal;
  for (const selector of [".table", "#watch"]) part(selector).hidden = !recording;
  part("#beat").hidden = !playAfresh;
  for (const selector of ["#save-game", "#share-game"]) part(selector).hidden = watching;
  return Promise.resolve();
}

function watch(): void {
  watching = true;
  scene.run({ text: recording, files: {}, seed: "", knobs: {} }, false);
  void render();
}

function open(text: string, claimed: Ending | undefined, problem?: Word): void {
  [recording, toBeat, trouble, playAfresh] = [text, claimed, problem, undefined];
  watch();
}

async function openLink(): Promise<void> {
  if (!location.hash) return;
  const fragment = new URLSearchParams(location.hash.slice(1));
  const score = parseFloat(fragment.get("score") ?? "");
  try {
    open((await readLink(fragment)).text, {
      score: Number.isFinite(score) ? score : undefined,
      outcome: fragment.get("outcome") ?? undefined,
      time: Number(fragment.get("time")),
    });
  } catch (error) {
    const newer = error instanceof BadLink && error.reason === "newerLink";
    open("", undefined, newer ? "newerGame" : "brokenGame");
  }
}

scene.addEventListener("ready", () => {
  const { recordedScene: text, settings = [] } = scene.info ?? {};
  if (watching && recording && text === undefined) {
    open("", undefined, "notAGame");
    return;
  }
  if (watching && text !== undefined) {
    // The knobs as they stand before the first tick, such as the difficulty.
    const turned = scene.turnedKnobs();
    const seed = scene.currentSeed ?? "";
    playAfresh = () =>
      void turned.then((knobs = {}) => {
        watching = false;
        scene.run({ text, files: {}, seed, knobs }, false);
        scene.settings = settings;
      });
  }
  void render();
  scrollTo(0, 0);
  scene.focus();
});

/** A game comes without its own pictures and sounds, and may do without them. */
async function mend(error: unknown): Promise<void> {
  const failed = recording;
  const { recordingWithoutFiles } = await import("./playground/missing-files.js");
  if (recording !== failed) return;
  const mended = error instanceof SceneError ? recordingWithoutFiles(failed, error) : undefined;
  if (mended === undefined) {
    trouble = "cannotPlay";
    return render();
  }
  toast(say("lacksFiles"));
  open(mended, toBeat);
}

scene.addEventListener("error", () => void scene.ready.then(mend, mend));

scene.addEventListener("phase", ({ detail }) => {
  if (detail.phase !== "ended") return;
  const ending = { score: scene.score, outcome: scene.outcome, time: scene.time };
  if (watching) toBeat = ending;
  else if (toBeat) toast(say(verdict(ending, toBeat)));
  void render();
});

const chooser = find("#file", HTMLInputElement);
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (file && file.size > maxFileBytes) open("", undefined, "notAGame");
  else void file?.text().then((text) => open(text, undefined));
  chooser.value = "";
});
part("#open").addEventListener("click", () => chooser.click());
part("#watch").addEventListener("click", watch);
part("#beat").addEventListener("click", () => playAfresh?.());
offerGameSharing(scene);
addEventListener("hashchange", () => void openLink());
startPage(render);
void openLink();
