// Every scene that is edited becomes a draft of its own, so that opening another loses nothing.
// Texts are in local storage, which is written at once; files are too large for it.

import { del, get, set } from "idb-keyval";
import { keyPrefix, storage, Stored } from "../../src/element/storage.js";
import type { Files } from "../../src/index.js";
import { reportDamage } from "../page.js";

/** What was set under Adjust, by each knob's path, as `setKnob` takes it. */
export type Knobs = Readonly<Record<string, string>>;

export interface Work {
  text: string;
  /** Digits, or empty. */
  seed: string;
  files: Files;
  knobs: Knobs;
}

/** Version 0.1 wrote none of the optional members. */
interface StoredDraft {
  text: string;
  seed: string;
  /** Of the last edit, in milliseconds since 1970. */
  time: number;
  /** That of its file, without the extension. */
  name?: string;
  knobs?: Knobs;
  /** When its files last changed. */
  filesTime?: number;
}

export type Draft = StoredDraft & { id: string };

const prefix = `${keyPrefix}draft.`;

function isStoredDraft(value: unknown): value is StoredDraft {
  const { text, seed, time } = Object(value) as Partial<StoredDraft>;
  return typeof text === "string" && typeof seed === "string" && typeof time === "number";
}

const entryOf = (id: string): Stored<StoredDraft> =>
  new Stored(`draft.${id}`, isStoredDraft, reportDamage);

export async function workOf({ id, text, seed, knobs = {} }: Draft): Promise<Work> {
  const files = await get<Files>(prefix + id).catch(() => undefined);
  return { text, seed, knobs, files: files ?? {} };
}

export class Drafts {
  /** The draft that this tab is editing, as this tab last saw it. */
  #current: { draft: Draft; files: Files } | undefined;

  /** `rescue` is called when another tab has changed the files of this tab's draft. */
  constructor(rescue: () => void) {
    addEventListener("storage", ({ key }) => {
      const { draft, files = {} } = this.#current ?? {};
      if (!draft || key !== prefix + draft.id || Object.keys(files).length === 0) return;
      const stored = entryOf(draft.id).read();
      if (stored && stored.filesTime !== draft.filesTime) rescue();
    });
  }

  get currentId(): string | undefined {
    return this.#current?.draft.id;
  }

  /** The latest first. */
  list(): Draft[] {
    return Object.keys(storage() ?? {})
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => {
        const id = key.slice(prefix.length);
        const entry = entryOf(id).read();
        return entry ? [{ ...entry, id }] : [];
      })
      .sort((a, b) => b.time - a.time);
  }

  /** From now on `keep` writes to this draft, or with none to a new one. */
  enter(current?: { draft: Draft; files: Files }): void {
    this.#current = current;
    // A reload must now bring back the draft, not the link that it began as.
    if (current) history.replaceState({ draft: current.draft.id }, "", location.pathname);
  }

  /** Rejects if the browser will not keep it. */
  async keep({ files, ...rest }: Work, name: string): Promise<void> {
    const seen = this.#current;
    const stored = seen && entryOf(seen.draft.id).read();
    // If another tab has edited it meanwhile, each goes on with a copy of its own.
    const before = stored?.time === seen?.draft.time ? seen : undefined;
    const id = before?.draft.id ?? Math.random().toString(36).slice(2);
    const time = Math.max(Date.now(), (before?.draft.time ?? 0) + 1);
    const newFiles = before ? before.files !== files : Object.keys(files).length > 0;
    const filesTime = newFiles ? time : before?.draft.filesTime;
    const entry = { ...rest, name, time, ...(filesTime !== undefined && { filesTime }) };
    if (!entryOf(id).write(entry)) throw new Error("storage refused");
    const current = { draft: { ...entry, id }, files };
    if (before) this.#current = current;
    else this.enter(current);
    if (newFiles) await set(prefix + id, files);
  }

  async delete(id: string): Promise<void> {
    if (id === this.currentId) this.enter();
    storage()?.removeItem(prefix + id);
    await del(prefix + id);
  }
}
