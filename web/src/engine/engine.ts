import instantiate from "carom:glue";
import packed from "carom:wasm";
import { decompress } from "carom:lzma";
import { fromBase64 } from "./bytes.js";
import { type Arguments, Exchange } from "./exchange.js";
import { Rasteriser } from "./rasteriser.js";
import { type Problem, SceneError } from "./scene-error.js";
import { gather } from "./streams.js";

/** Emscripten's table of WebGL contexts. */
export interface Contexts {
  registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
  makeContextCurrent(handle: number): boolean;
  deleteContext(handle: number): void;
}

interface Instance {
  HEAPU8: Uint8Array;
  GL: Contexts;
  _carom_call(): void;
}

interface Outcome {
  failure?: { message: string; problems?: Problem[] };
  missing?: string[];
}

let compiled: Promise<WebAssembly.Module> | undefined;
/** Weak, so that the memory goes back to the browser with the last element. */
let shared: WeakRef<Engine> | undefined;

/** The C++ side. One serves every element of a page. */
export class Engine {
  readonly rasteriser = new Rasteriser(() => this.#instance.HEAPU8);
  readonly #exchange = new Exchange(() => this.#instance.HEAPU8);
  readonly #ready: Promise<void>;
  #instance!: Instance;

  static async shared(): Promise<Engine> {
    const engine = shared?.deref() ?? new Engine();
    shared = new WeakRef(engine);
    await engine.#ready;
    return engine;
  }

  private constructor() {
    this.#ready = this.#instantiate();
  }

  get contexts(): Contexts {
    return this.#instance.GL;
  }

  /** Runs one of the calls of web/native, and throws a `SceneError` if it refuses. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- C++ sets the shape
  call<Reply = unknown>(name: string, args: Arguments = {}): Reply {
    const reply: Outcome = this.#exchange.during({ ...args, call: name }, () => {
      try {
        this.#instance._carom_call();
      } catch (crash) {
        shared = undefined; // later elements get a sound one
        throw crash;
      }
    });
    const { failure, missing } = reply;
    if (failure) throw new SceneError(failure.message.trimEnd(), failure.problems, missing);
    return reply as Reply;
  }

  async #instantiate(): Promise<void> {
    const module = await (compiled ??= WebAssembly.compile(gather(decompress(fromBase64(packed)))));
    const instance: unknown = await new Promise((resolve, reject) => {
      instantiate({
        exchange: this.#exchange,
        rasteriser: this.rasteriser,
        instantiateWasm(imports: WebAssembly.Imports, receive: (made: object) => void) {
          WebAssembly.instantiate(module, imports).then(receive, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    this.#instance = instance as Instance;
  }
}
