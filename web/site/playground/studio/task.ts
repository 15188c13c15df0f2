import type { Remote } from "comlink";
import { find, reasonFor } from "../../page.js";
import { dialogOf } from "../elements.js";
import { inWorker } from "../workers.js";
import type { Studio } from "./studio.js";

/** A dialog whose form sets off work in a `Studio`. Closing it cancels the work. */
export class Task {
  readonly dialog: HTMLDialogElement;
  readonly progress: HTMLProgressElement;
  readonly status: HTMLElement;
  readonly #start: HTMLButtonElement;
  #running = new AbortController();

  /** `live` says whether the work is still wanted. */
  constructor(
    selector: string,
    work: (studio: Remote<Studio>, live: () => boolean) => Promise<void>,
  ) {
    const dialog = (this.dialog = dialogOf(selector));
    this.progress = find("progress", HTMLProgressElement, dialog);
    this.status = find("[role=status]", HTMLElement, dialog);
    this.#start = find(".actions .primary", HTMLButtonElement, dialog);
    dialog.addEventListener("close", () => this.#stop());
    find("form", HTMLFormElement, dialog).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#run(work);
    });
  }

  async #run(work: (studio: Remote<Studio>, live: () => boolean) => Promise<void>): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const live = (): boolean => !signal.aborted;
    this.#start.disabled = true;
    this.status.textContent = "";
    this.progress.removeAttribute("value");
    try {
      const { made, close } = await inWorker((openers) => openers.studio());
      if (!live()) {
        close();
        return;
      }
      signal.addEventListener("abort", close);
      await work(made, live);
    } catch (error) {
      if (live()) this.status.textContent = reasonFor(error);
    }
    if (live()) this.#stop();
  }

  #stop(): void {
    this.#running.abort();
    this.#start.disabled = false;
    this.progress.value = 0;
  }
}
