// Every scene that is edited becomes a draft of its own, so that opening another loses nothing.
// Texts are in local storage, which is written at once; files are too large for it.

import { del, get, set } from "idb-keyval";
import { keyPrefix, storage, Stored } from "../../src/element/storage.js";
import type { Files } from "../../src/index.js";
import { reportDamage } from "../page.js";

export interface Work {
  text: string;
  seed: string;
  files: Files;
}

interface Entry {
  text: string;
  seed: string;
  /** Of the last edit, in milliseconds since 1970. */
  time: number;
}

/** Past this many, the one that was edited longest ago goes. */
const maxDrafts = 50;
const prefix = `${keyPrefix}draft.`;

function isEntry(value: unknown): value is Entry {
  const { text, seed, time } = Object(value) as Partial<Entry>;
  return typeof text === "string" && typeof seed === "string" && typeof time === "number";
}

const entryOf = (id: string): Stored<Entry> => new Stored(`draft.${id}`, isEntry, reportDamage);

export class Drafts {
  /** The draft that this tab is editing, as this tab last saw it. */
  #current: (Work & { id: string }) | undefined;

  /** The latest first. */
  list(): (Entry & { id: string })[] {
    return Object.keys(storage() ?? {})
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => {
        const id = key.slice(prefix.length);
        const entry = entryOf(id).read();
        return entry ? [{ ...entry, id }] : [];
      })
      .sort((a, b) => b.time - a.time);
  }

  /** Without an `id`: the one that this tab had before a reload, or else the latest. */
  async resume(
    id = (history.state as { draft?: string } | null)?.draft,
  ): Promise<Work | undefined> {
    const drafts = this.list();
    const draft = drafts.find((each) => each.id === id) ?? drafts[0];
    if (!draft) return undefined;
    const files = await get<Files>(prefix + draft.id).catch(() => undefined);
    this.#current = { ...draft, files: files ?? {} };
    return this.#current;
  }

  /** The next `keep` starts a new draft. */
  leave(): void {
    this.#current = undefined;
  }

  /** Rejects if the browser will not keep it. */
  async keep({ text, seed, files }: Work): Promise<void> {
    // If another tab has edited it meanwhile, each goes on with a copy of its own.
    if (this.#current && entryOf(this.#current.id).read()?.text !== this.#current.text)
      this.leave();
    const before = this.#current;
    const id = before?.id ?? Math.random().toString(36).slice(2);
    if (!entryOf(id).write({ text, seed, time: Date.now() })) throw new Error("storage refused");
    this.#current = { id, text, seed, files };
    // A reload must now bring back the draft, not the link that it began as.
    if ((history.state as { draft?: string } | null)?.draft !== id) {
      history.replaceState({ draft: id }, "", location.pathname);
    }
    if (before ? before.files !== files : Object.keys(files).length > 0)
      await set(prefix + id, files);
    if (!before) await this.#prune();
  }

  async #prune(): Promise<void> {
    for (const { id } of this.list().slice(maxDrafts)) {
      storage()?.removeItem(prefix + id);
      await del(prefix + id);
    }
  }
}
