import { words } from "../element/words.js";
import type { Language } from "../engine/calls.js";
import { SceneError } from "../engine/scene-error.js";
import type { SceneFile } from "./types.js";

/** Px. As in src/scene/limits.hpp. */
const maxSide = 8192;

async function decode({ name, bytes }: SceneFile, language: Language): Promise<ImageBitmap> {
  // Its numbers are taken as sRGB, whatever profile or gamma it names, as the program takes them.
  const options = { colorSpaceConversion: "none" } as const;
  const picture = await createImageBitmap(new Blob([bytes.slice()]), options).catch(() => {
    throw new SceneError(words[language].badPicture(name));
  });
  if (Math.max(picture.width, picture.height) <= maxSide) return picture;
  picture.close();
  throw new SceneError(words[language].largePicture(name, maxSide));
}

/** A stage's decoded pictures. Those that an edit of the scene keeps are not decoded again. */
export class Pictures {
  /** Of the scene that is playing. */
  byName: ReadonlyMap<string, ImageBitmap> = new Map();
  readonly #byDigest = new Map<string, ImageBitmap>();

  async prepare(files: SceneFile[], language: Language): Promise<void> {
    for (const file of files) {
      if (file.kind !== "picture" || this.#byDigest.has(file.digest)) continue;
      this.#byDigest.set(file.digest, await decode(file, language));
    }
  }

  /** Switches to files that were prepared, and frees the rest. */
  use(files: SceneFile[]): void {
    const byName = new Map<string, ImageBitmap>();
    for (const [digest, picture] of this.#byDigest) {
      const users = files.filter((file) => file.digest === digest);
      for (const { name } of users) byName.set(name, picture);
      if (users.length > 0) continue;
      picture.close();
      this.#byDigest.delete(digest);
    }
    this.byName = byName;
  }
}
