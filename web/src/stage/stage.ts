import type { Calls, Language, Source, StageHandle, Vec2 } from "../engine/calls.js";
import type { Engine } from "../engine/engine.js";
import type { Report } from "../engine/simulate.js";
import { Pictures } from "./pictures.js";
import type { Surface } from "./surface.js";
import type * as Types from "./types.js";

/** Plays scenes onto a surface. It knows nothing of the page, so it may live in a worker. */
export class Stage {
  protected readonly handle: StageHandle;
  protected readonly pictures = new Pictures();
  #files: Types.SceneFile[] = [];
  #view: Types.View | undefined;
  /** The surface does not show the game, whatever the player believes. */
  #blank = true;
  readonly #closing = new AbortController();

  /** `wake` asks for a frame. */
  constructor(
    protected readonly engine: Engine,
    private readonly surface: Surface,
    wake: () => void,
  ) {
    this.handle = engine.call("createStage");
    const { canvas } = surface.context;
    const { signal } = this.#closing;
    const dropRenderer = (): void => {
      surface.context.makeCurrent();
      this.call("dropRenderer");
    };
    canvas.addEventListener("webglcontextlost", dropRenderer, { signal });
    canvas.addEventListener("webglcontextrestored", wake, { signal });
  }

  /** Reads a scene, to be played from the next `start`. */
  async load(source: Source, language: Language): Promise<Types.SceneInfo> {
    const info = this.call("load", source, language);
    this.#files = info.files;
    await this.pictures.prepare(info.files, language);
    return info;
  }

  start(options: Types.StartOptions): Types.News {
    this.call("start", options);
    this.pictures.use(this.#files);
    this.#view = undefined;
    return this.call("poll");
  }

  /** Any call of web/native that takes this stage, or its player, first. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Types.StageArguments<Name>
  ): ReturnType<Calls[Name]> {
    return this.engine.call(name, ...([this.handle, ...args] as never));
  }

  /** A call, and how things stand after it. */
  command(...[name, ...args]: Types.Command): Types.News {
    return { used: this.call(name, ...(args as never)) === true, ...this.call("poll") };
  }

  frame({ seconds, view, pads, soundFrames }: Types.FrameRequest): Types.News {
    // Time stands still while nothing can be seen.
    if (this.surface.context.lost) return { ...this.call("poll"), busy: false };
    const pixels = {
      x: Math.max(1, Math.round(view.width * view.ratio)),
      y: Math.max(1, Math.round(view.height * view.ratio)),
    };
    if (view.width !== this.#view?.width || view.height !== this.#view.height) {
      this.call("resize", { x: view.width, y: view.height });
      this.#view = undefined;
    }
    if (view.ratio !== this.#view?.ratio) {
      this.surface.resize(pixels.x, pixels.y);
      this.#blank = true;
    }
    this.#view = view;
    pads.forEach((pad, index) => this.call("gamepad", index, pad));
    this.call("advance", seconds);
    this.#draw(pixels, view.ratio);
    return { samples: this.call("mix", soundFrames), ...this.call("poll") };
  }

  report(): Report {
    return JSON.parse(this.call("report")) as Report;
  }

  close(): void {
    this.#closing.abort();
    this.pictures.use([]);
    this.surface.context.makeCurrent();
    this.engine.call("release", this.handle);
  }

  #draw(pixels: Vec2, ratio: number): void {
    const { context } = this.surface;
    context.makeCurrent();
    this.engine.rasteriser.pictures = this.pictures.byName;
    try {
      if (this.call("draw", pixels, ratio, this.#blank)) this.surface.present();
      this.#blank = false;
    } catch (error) {
      if (!context.lost) throw error; // shaders fail if it is lost while they compile
    }
  }
}
