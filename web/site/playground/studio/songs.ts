// From a song to a scene, as `carom song` makes it.

import { transfer } from "comlink";
import { decodeSong } from "../../../src/element/sound-files.js";
import { find, language, say } from "../../page.js";
import { mentions } from "../toml/values.js";
import type { Workbench } from "../workbench.js";
import { Task } from "./task.js";

const songName = /\.(midi?|rmi|mp3|wav|flac|ogg|oga)$/i;

export function offerSongs(bench: Workbench): void {
  let song: { name: string; file: Uint8Array } | undefined;
  const trackBox = find("#song-track", HTMLInputElement);

  const task = new Task("#composing", async (studio, live) => {
    if (!song) return;
    const { name, file } = song;
    const recording = (await studio.isMidi(file))
      ? undefined
      : await decodeSong(file).catch(() => {
          throw new Error(say("notASong"));
        });
    const [x = 0, y = 0] = find("#song-size", HTMLSelectElement).value.split("x").map(Number);
    const style = find("#song-style", HTMLSelectElement).value === "steady" ? "steady" : "marble";
    const track = trackBox.disabled ? undefined : trackBox.valueAsNumber || undefined;
    const view = { x, y };
    const request = { name, file, recording, track, style, view, language: language() } as const;
    const text = await studio.sceneForSong(transfer(request, recording ? [recording.buffer] : []));
    if (!live()) return;
    task.dialog.close();
    bench.open({ text, files: { [name]: file } }, name.replace(songName, ""));
    bench.keep();
    bench.play();
    // A video stops soon after its game does, so this lets it take the whole song.
    const seconds = find("#film-seconds", HTMLInputElement);
    seconds.value = seconds.max;
  });

  const add = (name: string, file: Uint8Array): void =>
    bench.setFiles({ ...bench.work.files, [name]: file });
  find("#song-add", HTMLButtonElement).addEventListener("click", () => {
    if (song) add(song.name, song.file);
    task.dialog.close();
  });

  bench.fileTakers.unshift({
    names: songName,
    async take(dropped) {
      const { name } = dropped;
      const file = new Uint8Array(await dropped.arrayBuffer());
      // One that the scene names is what the scene was waiting for.
      if (mentions(bench.work.text, name) && !(name in bench.work.files)) {
        add(name, file);
      } else if (task.dialog.open && song) {
        add(name, file);
      } else {
        song = { name, file };
        task.status.textContent = trackBox.value = "";
        trackBox.disabled = !/\.(midi?|rmi)$/i.test(name);
        find("#song-name", HTMLElement).textContent = name;
        task.dialog.showModal();
      }
      return true;
    },
  });
}
