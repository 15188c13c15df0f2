import type { Language } from "./calls.js";
import { Engine } from "./engine.js";

export type { Language };

export const languageFor = (tag: string): Language => (/^zh\b/i.test(tag) ? "zh" : "en");

export interface BuiltinScene {
  name: string;
  shelf: "classics" | "arcade" | "toys" | "videos" | "lab";
  title: string;
  about: string;
  /** The scene's file. */
  text: string;
  /** Px. A scene that fills its window has the size that it takes without one. */
  width: number;
  height: number;
  fillsWindow: boolean;
  /** `#rrggbb` */
  background: string;
  /** Whether a player steers it. */
  steered: boolean;
}

/** The scenes that `<carom-scene name>` takes, in the order of the menu. */
export async function builtinScenes(language: Language = "en"): Promise<BuiltinScene[]> {
  const engine = await Engine.shared();
  return engine.call("listScenes", language).map(({ info, shelf, ...scene }) => ({
    ...info,
    ...scene,
    shelf: shelf as BuiltinScene["shelf"],
  }));
}

/** Throws a `SceneError`, which offers the nearest name, if there is no such scene. */
export async function builtinText(name: string, language: Language = "en"): Promise<string> {
  return (await Engine.shared()).call("builtinText", name, language);
}
