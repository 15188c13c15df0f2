import type { Arguments } from "./exchange.js";

/** The pictures, MIDI files and samples that a scene names, by those names. */
export type Files = Readonly<Record<string, Uint8Array>>;

/** All that a scene is loaded from. */
export interface Source {
  /** What messages call it. */
  name: string;
  text: string | Uint8Array;
  files: Files;
  /** As given to `--set`. */
  settings: string[];
}

export const sourceArguments = ({ name, text, files, settings }: Source): Arguments => ({
  name,
  text,
  settings,
  fileNames: Object.keys(files),
  fileBytes: Object.values(files),
});
