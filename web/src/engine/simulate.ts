import { languageFor } from "./builtins.js";
import { toUtf8 } from "./bytes.js";
import { Engine } from "./engine.js";
import type { Files } from "./source.js";

export interface SimulateOptions {
  /** It stops sooner if the game ends. A recording needs none. */
  seconds?: number;
  /** Otherwise the scene's, otherwise 1. */
  seed?: number | bigint | string;
  /** The computer takes the player's controls. */
  autoplay?: boolean;
  /** As given to `--set`, such as `"ball.count=50"`. */
  set?: string[];
  /** The text of an input file, as given to `--input`. */
  input?: string;
  files?: Files;
  /** A tag such as `"zh-CN"`, for errors and the report's texts. Otherwise English. */
  language?: string;
}

export interface Ball {
  name: string;
  at: [number, number];
  velocity: [number, number];
  radius: number;
  mass: number;
  spin: number;
  color: string;
}

/** What `carom run --json` prints. */
export interface Report {
  time: number;
  outcome: "win" | "lose" | null;
  vars: Record<string, number>;
  /** Where a replay parted from its recording, because `seed`, `set` or `autoplay` was given. */
  note?: string;
  hash: string;
  step_ms: number;
  balls: Ball[];
  paddles: { name: string; at: [number, number] }[];
  walls: { name: string; at: [number, number]; angle: number }[];
}

/** How long it works before it lets the page or the server do something else. */
const sliceMilliseconds = 50;

/** Plays a scene or a recording with no picture, as `carom run` does. Rejects with a `SceneError`. */
export async function simulate(sceneText: string, options: SimulateOptions = {}): Promise<Report> {
  const { seconds, seed, autoplay = false, input = "", set = [], files = {} } = options;
  const engine = await Engine.shared();
  const source = { name: "scene", text: toUtf8(sceneText), files, settings: set };
  const run = engine.call("createRun", source, {
    // What is not a number would cross as one, `null` as 0.
    seconds: seconds === undefined || Number.isFinite(seconds) ? seconds : NaN,
    seed: seed?.toString(),
    autoplay,
    input,
    language: languageFor(options.language ?? "en"),
  });
  try {
    for (;;) {
      const json = engine.call("continueRun", run, sliceMilliseconds);
      if (json !== undefined) {
        const note = engine.call("noteOfRun", run);
        return { ...(JSON.parse(json) as Report), ...(note && { note }) };
      }
      await new Promise((resume) => setTimeout(resume));
    }
  } finally {
    engine.call("release", run);
  }
}
