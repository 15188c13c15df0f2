// The worker in which the playground's scene runs.

import { expose, proxy, type ProxyMarked } from "comlink";
import { Engine } from "../../src/engine/engine.js";
import { Context, directSurface } from "../../src/stage/surface.js";
import { carryErrors } from "./errors.js";
import { FilmingStage } from "./filming-stage.js";

export async function openStage(
  canvas: OffscreenCanvas,
  wake: () => void,
): Promise<FilmingStage & ProxyMarked> {
  const engine = await Engine.shared();
  const surface = directSurface(new Context(engine, canvas));
  return proxy(new FilmingStage(engine, surface, () => wake()));
}

carryErrors();
expose(openStage);
