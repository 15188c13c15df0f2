import { Engine } from "./engine.js";

export type Language = "en" | "zh";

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
  return engine.call<{ scenes: BuiltinScene[] }>("listScenes", { language }).scenes;
}

/** Throws a `SceneError`, which offers the nearest name, if there is no such scene. */
export async function builtinText(name: string): Promise<string> {
  return (await Engine.shared()).call<{ text: string }>("findScene", { name }).text;
}
