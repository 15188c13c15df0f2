import type { Language } from "../engine/builtins.js";
import type { Engine } from "../engine/engine.js";
import type { Arguments } from "../engine/exchange.js";
import type { Report } from "../engine/simulate.js";
import { type Source, sourceArguments } from "../engine/source.js";
import { Pictures } from "./pictures.js";
import type { Surface } from "./surface.js";
import type * as Types from "./types.js";

/** Plays scenes onto a surface. It knows nothing of the page, so it may live in a worker. */
export class Stage {
  protected readonly id: number;
  protected readonly pictures = new Pictures();
  #loaded: { source: Source; info: Types.SceneInfo } | undefined;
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
    this.id = engine.call<{ id: number }>("createStage").id;
    const { canvas } = surface.context;
    const { signal } = this.#closing;
    canvas.addEventListener("webglcontextlost", () => this.#release("dropRenderer"), { signal });
    canvas.addEventListener("webglcontextrestored", wake, { signal });
  }

  /** Reads a scene, to be played from the next `start`. */
  async load(source: Source, language: Language): Promise<Types.SceneInfo> {
    const args = { ...sourceArguments(source), language };
    const info = this.#call<Types.SceneInfo>("load", args);
    this.#loaded = { source, info };
    await this.pictures.prepare(info.files ?? []);
    return info;
  }

  start(options: Types.StartOptions): Types.News {
    const { name, text } = this.#loaded?.source ?? {};
    this.#call("start", { ...options, name, text, entropy: Math.random() * 2 ** 53 });
    this.pictures.use(this.#loaded?.info.files ?? []);
    this.#view = undefined;
    return this.#poll();
  }

  /** `used` says whether the player took a key, a pointer or the wheel. */
  command(command: Types.Command): Types.News & { used?: boolean } {
    return { ...this.#call<{ used?: boolean }>(command.call, command), ...this.#poll() };
  }

  frame({ seconds, view, pads, soundFrames }: Types.FrameRequest): Types.News {
    // Time stands still while nothing can be seen.
    if (this.surface.context.lost) return { ...this.#poll(), busy: false };
    const pixels = {
      width: Math.max(1, Math.round(view.width * view.ratio)),
      height: Math.max(1, Math.round(view.height * view.ratio)),
    };
    if (view.width !== this.#view?.width || view.height !== this.#view.height) {
      this.#call("resize", view);
      this.#view = undefined;
    }
    if (view.ratio !== this.#view?.ratio) {
      this.surface.resize(pixels.width, pixels.height);
      this.#blank = true;
    }
    this.#view = view;
    for (const pad of pads) this.#call("gamepad", pad);
    this.#call("advance", { seconds });
    this.#draw({ ...pixels, ratio: view.ratio });
    const sound = this.#call<object>("mix", {
      audible: soundFrames !== undefined,
      frames: soundFrames,
    });
    return { ...sound, ...this.#poll() };
  }

  report(): Report {
    return JSON.parse(this.#call<{ json: string }>("report").json) as Report;
  }

  close(): void {
    this.#closing.abort();
    this.pictures.use([]);
    this.#release("destroyStage");
  }

  #draw(size: Arguments): void {
    const { context } = this.surface;
    context.makeCurrent();
    this.engine.rasteriser.pictures = this.pictures.byName;
    try {
      const { drawn } = this.#call<{ drawn?: true }>("draw", { ...size, anyway: this.#blank });
      if (drawn) this.surface.present();
      this.#blank = false;
    } catch (error) {
      if (!context.lost) throw error; // shaders fail if it is lost while they compile
    }
  }

  /** For the calls that delete WebGL objects. */
  #release(call: string): void {
    this.surface.context.makeCurrent();
    this.#call(call);
  }

  #poll(): Types.News {
    return this.#call("poll");
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- as `Engine.call`
  #call<Reply>(name: string, args: Arguments = {}): Reply {
    return this.engine.call<Reply>(name, { ...args, id: this.id });
  }
}
