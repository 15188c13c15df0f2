// A scene that stands at its start, as the engine lays and draws it. It lives in a worker.

import { toUtf8 } from "../../../src/engine/bytes.js";
import type * as Native from "../../../src/engine/calls.js";
import type { Engine } from "../../../src/engine/engine.js";
import { type Problem, SceneError } from "../../../src/engine/scene-error.js";
import type { Files } from "../../../src/engine/source.js";
import { Pictures } from "../../../src/stage/pictures.js";
import { type Canvas, Context } from "../../../src/stage/surface.js";
import { withoutFiles } from "../missing-files.js";
import type { Point } from "./geometry.js";

export interface LayRequest extends Native.SketchOptions {
  text: string;
  files: Files;
  /** Where each thing is; a drag does without that until it ends. */
  counted: boolean;
}

export interface Laid {
  /** With no `scene`, why not. With one, the files that it does without, or else advice. */
  problems: Problem[];
  scene?: {
    /** The text that was asked for, less any keys that name missing files. */
    playable: string;
    info: Native.SketchInfo;
    inventory: Native.Inventory | undefined;
  };
}

/** In device pixels. */
export interface Sight {
  pixels: Point;
  origin: Point;
  scale: number;
}

const vector = ([x, y]: Point): Native.Vec2 => ({ x, y });

export class Sketch {
  readonly #handle: Native.SketchHandle;
  readonly #pictures = new Pictures();
  readonly #context: Context;
  readonly #closing = new AbortController();
  #laid = false;

  constructor(
    private readonly engine: Engine,
    private readonly canvas: Canvas,
    wake: () => void,
  ) {
    this.#handle = engine.call("createSketch");
    this.#context = new Context(engine, canvas);
    const { signal } = this.#closing;
    const forget = (): void => {
      this.#context.makeCurrent();
      engine.call("forgetSketchRenderer", this.#handle);
    };
    canvas.addEventListener("webglcontextlost", forget, { signal });
    canvas.addEventListener("webglcontextrestored", wake, { signal });
  }

  async lay(request: LayRequest): Promise<Laid> {
    const whole = await this.#attempt(request);
    if (!(whole instanceof SceneError)) {
      const advice = request.counted ? this.engine.call("sketchAdvice", this.#handle) : [];
      return { problems: advice, scene: whole };
    }
    const { problems } = whole;
    const text = withoutFiles(request.text, whole);
    const rest = text === undefined ? whole : await this.#attempt({ ...request, text });
    return rest instanceof SceneError ? { problems } : { problems, scene: rest };
  }

  draw({ pixels, origin, scale }: Sight): void {
    if (!this.#laid || this.#context.lost) return;
    const [width, height] = pixels;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.#context.makeCurrent();
    this.engine.rasteriser.pictures = this.#pictures.byName;
    this.engine.call("drawSketch", this.#handle, vector(pixels), vector(origin), scale);
  }

  foresee(milliseconds: number): Native.Forecast {
    return this.engine.call("foresee", this.#handle, milliseconds);
  }

  /** The whole world in so many pixels. Nothing if the scene is wrong. */
  async portrait(request: LayRequest, pixels: Point): Promise<ImageBitmap | undefined> {
    const { scene } = await this.lay(request);
    if (!scene) return undefined;
    const { x, y } = scene.info.size;
    const scale = Math.min(pixels[0] / x, pixels[1] / y);
    this.draw({
      pixels,
      scale,
      origin: [(pixels[0] - x * scale) / 2, (pixels[1] - y * scale) / 2],
    });
    return createImageBitmap(this.canvas);
  }

  close(): void {
    this.#closing.abort();
    this.#pictures.use([]);
    this.#context.makeCurrent();
    this.engine.call("release", this.#handle);
  }

  async #attempt(request: LayRequest): Promise<NonNullable<Laid["scene"]> | SceneError> {
    const { text, files, counted } = request;
    try {
      const source = { name: "scene", text: toUtf8(text), files, settings: [] };
      const info = this.engine.call("laySketch", this.#handle, source, request);
      this.#laid = true;
      await this.#pictures.prepare(info.scene.files, request.language);
      this.#pictures.use(info.scene.files);
      const inventory = counted ? this.engine.call("sketchInventory", this.#handle) : undefined;
      return { playable: text, info: { ...info, scene: { ...info.scene, files: [] } }, inventory };
    } catch (error) {
      if (error instanceof SceneError) return error;
      throw error;
    }
  }
}
