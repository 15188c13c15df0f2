// The buttons that save a game, or give a link to it. The link is a playground's whose text is the
// recording, to watch.html, with the `score`, `outcome` and `time` that the game ended with.

import { save } from "../src/element/requests.js";
import { messageOf } from "../src/engine/scene-error.js";
import type { CaromScene } from "../src/index.js";
import { copyLink, find, say, toast } from "./page.js";
import { BadLink, writeLink } from "./playground/share-link.js";

async function share(scene: CaromScene): Promise<void> {
  const { score = "", outcome = "", time } = scene;
  const fragment = await writeLink({ text: await scene.recording(), seed: "", knobs: {} });
  const ending = new URLSearchParams({ score: String(score), outcome, time: String(time) });
  const link = new URL(`watch.html#${ending.toString()}&${fragment.toString()}`, location.href);
  await copyLink(link, "gameLink");
}

export function offerGameSharing(scene: CaromScene, name = (): string => scene.name): void {
  const offer = (selector: string, act: () => Promise<void>): void =>
    find(selector, HTMLButtonElement).addEventListener("click", () => {
      if (scene.time === 0) {
        toast(say("notPlayed"));
        return;
      }
      act().catch((error: unknown) => {
        toast(error instanceof BadLink ? say("longGame") : messageOf(error));
      });
    });
  offer("#share-game", () => share(scene));
  offer("#save-game", async () => {
    save(`${name() || "carom"}-game.txt`, await scene.recording(), "text/plain");
  });
}
