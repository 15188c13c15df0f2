import type { Files, Problem } from "../../src/index.js";
import { find, say, toast } from "../page.js";
import { Drafts, type Work } from "./drafts.js";
import { Editor } from "./editor.js";
import { Sandbox } from "./sandbox.js";

/** A pause in typing after which the scene restarts. */
const restartMilliseconds = 250;

function buttonOf(onClick: () => void, ...content: (Node | string)[]): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.append(...content);
  button.addEventListener("click", onClick);
  return button;
}

function itemOf(...content: Node[]): HTMLLIElement {
  const item = document.createElement("li");
  item.append(...content);
  return item;
}

/** The key under which a scene names such a file. */
function keyFor(name: string): string {
  if (/\.midi?$/i.test(name)) return "midi";
  return /\.wav$/i.test(name) ? "sample" : "picture";
}

/** Keeps the editor, the running scene and the stored draft in step. */
export class Workbench {
  readonly drafts = new Drafts();
  readonly scene = find("#scene", Sandbox);
  /** What its files are saved as, without an extension. */
  name = "scene";
  readonly #editor = new Editor(find("#editor", HTMLElement), () => this.#edited());
  readonly #seed = find("#seed", HTMLInputElement);
  #files: Files = {};
  #restart: number | undefined;

  constructor() {
    const { scene } = this;
    scene.addEventListener("ready", () => this.#show([]));
    scene.addEventListener("error", ({ detail }) => this.#show(detail.problems));
    scene.addEventListener("limit", ({ detail }) => toast(detail.message));
    scene.addEventListener("phase", () => (this.#seed.placeholder = scene.currentSeed ?? ""));
    this.#seed.addEventListener("input", () => this.#edited());
  }

  get work(): Work {
    return { text: this.#editor.text, seed: this.#seed.value.trim(), files: this.#files };
  }

  /** It becomes a draft only when it is edited. */
  open(work: Work, name = "scene"): void {
    this.drafts.leave();
    this.#take(work, name);
  }

  /** False if there is no draft. */
  async resume(id?: string): Promise<boolean> {
    const work = await this.drafts.resume(id);
    if (work) this.#take(work, "scene");
    return work !== undefined;
  }

  setFiles(files: Files): void {
    this.#files = files;
    this.#listFiles();
    this.#edited();
  }

  keep(): void {
    this.drafts.keep(this.work).catch(() => toast(say("notKept")));
  }

  /** Resolves once the scene is running with the very last edit. */
  async flush(): Promise<void> {
    if (this.scene.text !== this.#editor.text || this.scene.files !== this.#files) this.#run();
    await this.scene.ready;
  }

  translate(): void {
    this.#editor.translate();
    this.#listFiles();
  }

  #take({ text, seed, files }: Work, name: string): void {
    this.name = name;
    this.#editor.open(text);
    this.#seed.value = seed;
    this.#files = files;
    this.#listFiles();
    this.scene.startOver();
    this.#run();
  }

  #edited(): void {
    this.keep();
    clearTimeout(this.#restart);
    this.#restart = window.setTimeout(() => this.#run(), restartMilliseconds);
  }

  #run(): void {
    const { text, seed, files } = this.work;
    clearTimeout(this.#restart);
    this.scene.setAttribute("seed", seed);
    Object.assign(this.scene, { text, files });
  }

  #show(problems: Problem[]): void {
    const broken = problems.length > 0;
    this.#editor.underline(problems);
    this.scene.classList.toggle("stale", broken);
    for (const id of ["#export", "#video"]) find(id, HTMLButtonElement).disabled = broken;
    const items = problems.map((problem) => {
      const place = document.createElement("b");
      place.textContent = say("line").replace("#", String(problem.line));
      place.hidden = problem.line === 0;
      return itemOf(buttonOf(() => this.#editor.goTo(problem), place, problem.message));
    });
    find("#problems", HTMLElement).replaceChildren(...items);
    if (broken) this.#editor.revealCursor(); // the list has taken the editor's last lines
  }

  #listFiles(): void {
    const items = Object.keys(this.#files).map((name) => {
      const write = (): void => this.#editor.addLine(`${keyFor(name)} = ${JSON.stringify(name)}`);
      const others = Object.entries(this.#files).filter(([other]) => other !== name);
      const remove = buttonOf(() => this.setFiles(Object.fromEntries(others)), "×");
      remove.ariaLabel = `${say("remove")} ${name}`;
      return itemOf(buttonOf(write, name), remove);
    });
    find("#files", HTMLElement).replaceChildren(...items);
  }
}
