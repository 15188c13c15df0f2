// The page's end of a sketch. It always works on the latest that was asked for, so a slow scene
// skips states of a drag and never falls behind it.

import type { Remote } from "comlink";
import { SceneError } from "../../../src/engine/scene-error.js";
import { reasonFor } from "../../page.js";
import { drawingOn, type Opened } from "../workers.js";
import type { Laid, LayRequest, Sight, Sketch } from "./sketch.js";

/** A worker that has been at one step for so long is ended, if a newer scene is waiting. */
const patienceMilliseconds = 4000;
const forecastSliceMilliseconds = 12;

export interface EaselListener {
  laid(request: LayRequest, laid: Laid): void;
  foreseen(paths: Float32Array[]): void;
}

export class Easel {
  #worker: Opened<Remote<Sketch>> | undefined;
  #request: LayRequest | undefined;
  #sight: Sight | undefined;
  #undrawn = false;
  #unforeseen = false;
  #working = false;

  constructor(
    private readonly holder: HTMLElement,
    private readonly listener: EaselListener,
  ) {}

  lay(request: LayRequest): void {
    this.#request = request;
    void this.#work();
  }

  /** Nothing while the picture is hidden. */
  look(sight: Sight | undefined): void {
    this.#sight = sight;
    this.#undrawn = true;
    void this.#work();
  }

  async #work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    while (this.#request ?? (this.#worker && this.#sight && (this.#undrawn || this.#unforeseen))) {
      const request = this.#request;
      try {
        await this.#unlessStuck(this.#step((this.#worker ??= await this.#open()).made));
      } catch (error) {
        const message = reasonFor(error);
        const failed = this.#request ?? request;
        this.#request = undefined;
        this.#close();
        if (failed) this.listener.laid(failed, { problems: new SceneError(message).problems });
      }
    }
    this.#working = false;
  }

  /** A scene is drawn, and a slice of its future shown, before the next is taken. */
  async #step(sketch: Remote<Sketch>): Promise<void> {
    const request = this.#request;
    this.#request = undefined;
    if (request) {
      const laid = await sketch.lay(request);
      if (laid.scene) this.#undrawn = this.#unforeseen = true;
      this.listener.laid(request, laid);
    }
    if (this.#sight && this.#undrawn) {
      this.#undrawn = false;
      await sketch.draw(this.#sight);
    }
    if (this.#sight && this.#unforeseen) {
      const { paths, whole } = await sketch.foresee(forecastSliceMilliseconds);
      this.#unforeseen = !whole;
      this.listener.foreseen(paths);
    }
  }

  async #unlessStuck(step: Promise<void>): Promise<void> {
    let timer: number | undefined;
    const stuck = new Promise<void>((resolve) => {
      timer = window.setInterval(() => {
        if (!this.#request?.counted) return;
        this.#close();
        resolve();
      }, patienceMilliseconds);
    });
    await Promise.race([step, stuck]).finally(() => clearInterval(timer));
  }

  #open(): Promise<Opened<Remote<Sketch>>> {
    const canvas = document.createElement("canvas");
    this.holder.replaceChildren(canvas);
    return drawingOn("sketch", canvas, () => this.look(this.#sight));
  }

  #close(): void {
    this.#worker?.close();
    this.#worker = undefined;
    this.#unforeseen = false;
  }
}
