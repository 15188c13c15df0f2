/** One thing wrong with a scene. Places count from 1, in code points; line 0 is the whole text. */
export interface Problem {
  line: number;
  column: number;
  length: number;
  message: string;
}

/** A scene, a setting or a file that cannot be used. `message` is what `carom check` prints. */
export class SceneError extends Error {
  override readonly name = "SceneError";

  constructor(
    message: string,
    readonly problems: Problem[] = [{ line: 0, column: 0, length: 0, message }],
    /** The files that the scene names and that were not given. */
    readonly missing: string[] = [],
  ) {
    super(message);
  }
}

/** The browser will not give what a picture needs. The message is a key of the element's words. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";

  constructor(override readonly message: "noWebGL" | "noCanvas") {
    super();
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
