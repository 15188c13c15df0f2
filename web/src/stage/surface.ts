import type { Engine } from "../engine/engine.js";
import { Unavailable } from "../engine/scene-error.js";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A canvas with a WebGL 2 context that the engine can draw with. */
export class Context<Kind extends Canvas = Canvas> {
  readonly #gl: WebGL2RenderingContext;
  readonly #handle: number;

  constructor(
    private readonly engine: Engine,
    readonly canvas: Kind,
  ) {
    const attributes = { antialias: false, depth: false };
    const gl = canvas.getContext("webgl2", attributes) as WebGL2RenderingContext | null;
    if (!gl) throw new Unavailable("noWebGL");
    this.#gl = gl;
    this.#handle = engine.contexts.registerContext(gl, { majorVersion: 2 });
    // Without this, the browser would not restore it.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  }

  get lost(): boolean {
    return this.#gl.isContextLost();
  }

  makeCurrent(): void {
    this.engine.contexts.makeContextCurrent(this.#handle);
  }

  close(): void {
    this.engine.contexts.deleteContext(this.#handle);
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

/** Where a stage's pictures go. Sizes are in device pixels. */
export interface Surface {
  readonly context: Context;
  resize(width: number, height: number): void;
  /** Shows what has just been drawn. */
  present(): void;
}

/** The context's own canvas is the one that is seen. */
export const directSurface = (context: Context): Surface => ({
  context,
  resize: (width, height) => void Object.assign(context.canvas, { width, height }),
  present: () => undefined,
});

/** Pictures are drawn in the bottom left corner of a context that others use too, then copied. */
export const copiedSurface = (context: Context, canvas: HTMLCanvasElement): Surface => ({
  context,
  resize(width, height) {
    Object.assign(canvas, { width, height });
    if (context.canvas.width < width) context.canvas.width = width;
    if (context.canvas.height < height) context.canvas.height = height;
  },
  present() {
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.globalCompositeOperation = "copy";
    pen.drawImage(context.canvas, 0, canvas.height - context.canvas.height);
  },
});
