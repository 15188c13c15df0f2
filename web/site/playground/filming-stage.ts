import { Stage } from "../../src/stage/stage.js";
import { Context } from "../../src/stage/surface.js";
import type { Video } from "./video.js";

export type FilmRequest = {
  width: number;
  height: number;
  /** At most: the video stops a moment after the game's end. */
  seconds: number;
  /** The computer plays the same seed; otherwise the game so far is repeated. */
  autoplay: boolean;
};

/** Nothing if it was stopped. */
export type FilmResult = Video | "noEncoder" | "lostContext" | undefined;

/** The stage of the playground's worker, which can also make a video of its game. */
export class FilmingStage extends Stage {
  #filming: AbortController | undefined;

  responds(): boolean {
    return true;
  }

  async film(request: FilmRequest, onProgress: (done: number) => void): Promise<FilmResult> {
    const { signal } = (this.#filming = new AbortController());
    const { Recorder, framesPerSecond } = await import("./video.js");
    const { width, height } = request;
    // It is in the page only where an offscreen canvas has no WebGL.
    const canvas =
      typeof document === "undefined"
        ? new OffscreenCanvas(width, height)
        : Object.assign(document.createElement("canvas"), { width, height });
    const context = new Context(this.engine, canvas);
    const prepare = (): void => {
      context.makeCurrent();
      this.engine.rasteriser.pictures = this.pictures.byName;
    };
    prepare();
    const film = this.call("createFilm", { x: width, y: height }, request.autoplay);
    try {
      const recorder = await Recorder.open(canvas);
      if (!recorder) return "noEncoder";
      const frames = Math.max(1, Math.round(request.seconds * framesPerSecond));
      for (let frame = 1; frame <= frames && !signal.aborted; frame++) {
        prepare();
        const { samples, last } = this.engine.call("shoot", film, framesPerSecond);
        if (context.lost) {
          await recorder.cancel();
          return "lostContext";
        }
        await recorder.add(samples);
        onProgress(frame / frames);
        if (last) break;
      }
      return await (signal.aborted ? recorder.cancel() : recorder.finish());
    } finally {
      prepare();
      this.engine.call("release", film);
      context.close();
    }
  }

  stopFilming(): void {
    this.#filming?.abort();
  }
}
