import type { Result } from "../engine/calls.js";
import { messageOf, SceneError } from "../engine/scene-error.js";
import type { Report } from "../engine/simulate.js";
import type { Files } from "../engine/source.js";
import type { KnobInfo, KnobValue, Phase } from "../stage/types.js";
import { mountInPage, type MountedStage, type StageMethods } from "../stage/mount.js";
import { raise, type SceneEventMap } from "./events.js";
import { Session } from "./session.js";
import { Shadow } from "./shadow.js";

/** Node has no elements, but may import this module for `simulate`. */
const Base = typeof HTMLElement === "undefined" ? (Object as never) : HTMLElement;

const restarting = ["name", "src", "seed", "set", "autoplay", "controls", "offers", "remember"];
/** The attributes that are properties too. */
const worded = ["name", "src", "seed", "set", "controls", "offers", "width", "height"] as const;
const flags = ["autoplay", "paused", "muted", "lab", "remember"] as const;
const properties = ["text", "files", "settings", ...worded, ...flags] as const;

/** As a list of names is typed. Quotes keep each whole. */
const listOf = (names: string[]): string =>
  names.map((name) => `"${name.replaceAll('"', '""')}"`).join();

/** A promise that is settled from outside. Nobody need await it. */
class Readiness {
  settled = false;
  resolve!: () => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });

  constructor() {
    this.promise.catch(() => undefined);
  }
}

/** `<carom-scene>`: see docs/web.md. */
export class CaromScene extends Base {
  static readonly observedAttributes = [
    ...restarting,
    ...["width", "height", "lang", "muted", "paused", "lab"],
  ];

  declare addEventListener: (<Type extends keyof SceneEventMap>(
    type: Type,
    listener: (this: CaromScene, event: SceneEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];
  declare removeEventListener: (<Type extends keyof SceneEventMap>(
    type: Type,
    listener: (this: CaromScene, event: SceneEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ) => void) &
    HTMLElement["removeEventListener"];

  // Each is its attribute. A flag, or `controls`, may be set to true or false.
  declare name: string;
  declare src: string;
  declare seed: string | number;
  declare set: string;
  declare controls: string | boolean;
  declare offers: string;
  declare width: string | number;
  declare height: string | number;
  declare autoplay: boolean;
  declare paused: boolean;
  declare muted: boolean;
  declare lab: boolean;
  declare remember: boolean;

  static {
    for (const name of [...worded, ...flags]) {
      const isFlag = flags.some((flag) => flag === name);
      Object.defineProperty(this.prototype, name, {
        get(this: HTMLElement) {
          return isFlag ? this.hasAttribute(name) : (this.getAttribute(name) ?? "");
        },
        set(this: CaromScene, value: string | number | boolean | null | undefined) {
          // The scene is named anew, in place of whatever would have come first.
          if (value && (name === "name" || name === "src")) this.text = undefined;
          if (value && name === "name") this.removeAttribute("src");
          const isWords = typeof value === "string" || typeof value === "number";
          if (isWords && !isFlag && value !== "") this.setAttribute(name, String(value));
          else this.toggleAttribute(name, Boolean(value));
        },
      });
    }
  }

  readonly #shadow = new Shadow(this);
  readonly #children = new MutationObserver(() => this.#childrenChanged());
  #text: string | undefined;
  #files: Files = {};
  #settings: string[] = [];
  #session: Session | undefined;
  #loading: AbortController | undefined;
  #readiness = new Readiness();
  /** What was asked for while the scene was loading. */
  #waiting: ((session: Session) => void)[] = [];
  /** Nothing but the text has changed since a game last began. */
  #onlyEdited = false;

  /** The scene's text, in place of the element's own. Such a scene can fetch nothing. */
  get text(): string | undefined {
    return this.#text;
  }
  set text(text: string | undefined) {
    this.#text = text;
    this.#load();
  }

  /** Pictures, MIDI files and samples by name, which then need not be fetched. */
  get files(): Files {
    return this.#files;
  }
  set files(files: Files) {
    this.#files = files;
    this.#load();
  }

  /** As given to `--set`; they follow those of the `set` attribute. */
  get settings(): string[] {
    return this.#settings;
  }
  set settings(settings: string[]) {
    this.#settings = settings;
    this.#loadAfresh();
  }

  /** Resolves once the scene has begun; rejects with a `SceneError` if it cannot. */
  get ready(): Promise<void> {
    return this.#readiness.promise;
  }
  get phase(): Phase | undefined {
    return this.#session?.status?.phase;
  }
  /** The variable `score`, if the scene has one. */
  get score(): number | undefined {
    return this.#session?.status?.score;
  }
  get best(): number | undefined {
    return this.#session?.status?.best;
  }
  get outcome(): "win" | "lose" | undefined {
    const outcome = this.#session?.status?.outcome;
    return outcome === "none" ? undefined : outcome;
  }
  /** The seed of this game, in decimal digits. */
  get currentSeed(): string | undefined {
    return this.#session?.status?.seed;
  }
  /** Seconds of play. */
  get time(): number {
    return this.#session?.time ?? 0;
  }
  get knobs(): readonly KnobInfo[] {
    return this.#session?.knobs ?? [];
  }

  /** The last ranking that a game ended with. */
  get result(): Result | undefined {
    return this.#session?.result;
  }

  /** Starts from the start screen, resumes from a pause, or plays again after the end. */
  play(): void {
    this.#session?.speaker.unlock();
    this.#whenReady((session) => session.command("play"));
  }

  pause(): void {
    this.#whenReady((session) => session.command("pause"));
  }

  /** A new game, which keeps the knobs as they are. */
  restart(): void {
    this.#whenReady((session) => session.command("restart"));
  }

  /**
   * Throws a `SceneError` if there is no such knob, or it cannot take the value. Before `ready`
   * that is an `error` event instead, and the scene plays on.
   */
  setKnob(path: string, value: KnobValue): void {
    this.#whenReady((session) => {
      const index = session.knobs.findIndex((knob) => knob.path === path);
      if (index < 0) throw new SceneError(`${this.#shadow.words.noKnob} "${path}"`);
      const text = Array.isArray(value) ? listOf(value) : String(value);
      session.command("setKnob", index, text);
    });
  }

  /** The game as it stands, in the form of `carom run --json`. */
  async report(): Promise<Report> {
    return (await this.#stage()).report();
  }

  /** The game so far, as a file that `text`, `src`, `simulate` and the program all replay. */
  async recording(): Promise<string> {
    return (await this.#stage()).call("recording");
  }

  connectedCallback(): void {
    if (this.#session) {
      this.#session.prefer(); // it has only been moved, perhaps into another language
      return;
    }
    // A property that was set before the element was defined would hide its accessor.
    for (const name of properties) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#session = new Session(this, this.#shadow, (wake) => this.mountStage(wake));
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    this.#session.resize();
    this.#loadAfresh();
  }

  disconnectedCallback(): void {
    // One that is moved is put back before this runs.
    queueMicrotask(() => {
      if (this.isConnected || !this.#session) return;
      this.#children.disconnect();
      this.#loading?.abort();
      this.#session.close();
      this.#session = undefined;
      this.#readiness.settled = true;
      this.#readiness.reject(new SceneError(this.#shadow.words.removed));
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const session = this.#session;
    if (!session || value === before) return;
    if (restarting.includes(name)) this.#loadAfresh();
    else if (name === "lang") session.prefer();
    else if (name === "muted") session.mute();
    else if (name === "lab") session.command("setLab", value !== null);
    else if (name === "paused") session.command(value === null ? "play" : "pause");
    else session.resize();
  }

  /** Where the scene runs. A subclass may put it elsewhere than on the page's thread. @internal */
  protected mountStage(wake: () => void): Promise<MountedStage> {
    return mountInPage(wake);
  }

  /** The scene that is playing. @internal */
  protected get session(): Session | undefined {
    return this.#session;
  }

  async #stage(): Promise<StageMethods> {
    await this.ready;
    const stage = this.#session?.playback?.mounted.stage;
    if (!stage) throw new SceneError(this.#shadow.words.noScene);
    return stage;
  }

  #childrenChanged(): void {
    const inline = this.#text === undefined && !this.matches("[src], [name]");
    if (inline) this.#loadAfresh();
  }

  #whenReady(act: (session: Session) => void): void {
    if (this.#session && this.#readiness.settled) act(this.#session);
    else this.#waiting.push(act);
  }

  #loadAfresh(): void {
    this.#onlyEdited = false;
    this.#load();
  }

  /** Changes that are made together lead to one load. */
  #load(): void {
    const session = this.#session;
    if (!session) return;
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    if (this.#readiness.settled) this.#readiness = new Readiness();
    queueMicrotask(() => {
      if (!signal.aborted) void this.#begin(session, signal);
    });
  }

  async #begin(session: Session, signal: AbortSignal): Promise<void> {
    const readiness = this.#readiness;
    const set = this.getAttribute("set")?.split(";") ?? [];
    const settings = [...set.map((each) => each.trim()).filter(Boolean), ...this.#settings];
    const given = { text: this.#text, files: this.#files, settings };
    try {
      if (!(await session.load(given, this.#onlyEdited, signal))) return;
      signal.throwIfAborted();
      this.#onlyEdited = readiness.settled = true;
    } catch (error) {
      if (signal.aborted) return;
      readiness.settled = true;
      this.#waiting = [];
      readiness.reject(error);
      session.fail(error);
      return;
    }
    for (const act of this.#waiting.splice(0)) {
      try {
        act(session);
      } catch (error) {
        console.warn(error);
        raise(this, "error", { message: messageOf(error), problems: [] });
      }
    }
    readiness.resolve();
    raise(this, "ready", null);
  }
}
