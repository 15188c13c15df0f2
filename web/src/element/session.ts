import type { Result } from "../engine/calls.js";
import { SceneError } from "../engine/scene-error.js";
import type { Files } from "../engine/source.js";
import type * as Types from "../stage/types.js";
import type { MountedStage } from "../stage/mount.js";
import { listenToDevices } from "./devices.js";
import { raise, raiseChanges } from "./events.js";
import { findOrigin, loadOnto } from "./origin.js";
import { type Audience, Playback } from "./playback.js";
import { grant, listenToDrops } from "./requests.js";
import { blankScreen } from "./screen-view.js";
import type { Shadow } from "./shadow.js";
import { decodeSoundFiles } from "./sound-files.js";
import { Speaker } from "./speaker.js";
import { BestScore, KeptDraw, mutedSetting } from "./storage.js";
import { explain, languageOf } from "./words.js";

/** What a script has given the element, beside its attributes. */
export interface Given {
  text: string | undefined;
  files: Files;
  settings: string[];
}

function controlsOf(host: Element): Types.Controls {
  const controls = host.getAttribute("controls");
  if (controls === null) return "screens";
  return controls === "none" || controls === "screens" ? controls : "full";
}

/** All that an element holds from being put in a page until it is taken out. */
export class Session implements Audience {
  readonly speaker = new Speaker();
  info: Types.SceneInfo | undefined;
  status: Types.Status | undefined;
  knobs: Types.KnobInfo[] = [];
  time = 0;
  result: Result | undefined;
  playback: Playback | undefined;

  readonly #closing = new AbortController();
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #reportDamage = (): void => this.shadow.notify(this.shadow.words.damaged);
  readonly #storedMuted = mutedSetting(this.#reportDamage);
  #opening: Promise<Playback> | undefined;
  #bestOf: ((key: string) => BestScore) | undefined;
  #best: BestScore | undefined;
  #draw: KeptDraw | undefined;
  #muted = false;
  /** It has no controls and nobody steers it, so it is only a moving picture. */
  #banner = false;

  constructor(
    private readonly host: HTMLElement,
    readonly shadow: Shadow,
    private readonly mountStage: (wake: () => void) => Promise<MountedStage>,
  ) {
    const { signal } = this.#closing;
    listenToDevices(host, shadow, (...command) => this.command(...command), signal);
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      host.addEventListener(gesture, () => this.speaker.unlock(), { signal });
    }
    listenToDrops(host, shadow, signal);
    // The language may be that of any ancestor.
    const languages = new MutationObserver(() => this.prefer());
    languages.observe(document, { subtree: true, attributeFilter: ["lang"] });
    signal.addEventListener("abort", () => languages.disconnect());
    this.#reducedMotion.addEventListener("change", () => this.mute(), { signal });
    this.mute();
  }

  /** False if the element names no scene. `signal` aborts when another load is wanted. */
  async load(given: Given, edited: boolean, signal: AbortSignal): Promise<boolean> {
    const { host, shadow } = this;
    const origin = await findOrigin(host, given.text, signal);
    signal.throwIfAborted();
    if (!origin) {
      this.#closePlayback();
      return false;
    }
    const playback = await this.#responsivePlayback(signal);
    const language = languageOf(host);
    const info = await loadOnto(playback.mounted.stage, origin, { ...given, language }, signal);
    const soundFiles = await decodeSoundFiles(info, language);
    signal.throwIfAborted();

    const controls = controlsOf(host);
    const autoplay = host.hasAttribute("autoplay");
    this.info = info;
    // So that the scene is measured under its toolbar, and with no panel.
    if (!edited) shadow.view.show({ ...blankScreen, hasToolbar: controls === "full" });
    this.resize();
    shadow.showProblem("");
    this.#banner = controls === "none" && (autoplay || !info.steered);
    // A scene that was changed is another game, with a score of its own.
    const game = origin.builtin ? origin.name : info.digest;
    this.#bestOf = (key) => new BestScore(game + key, this.#reportDamage, signal);
    this.#draw = host.hasAttribute("remember") ? new KeptDraw(game, this.#reportDamage) : undefined;
    const offers = host.getAttribute("offers")?.split(/\s+/) ?? [];
    playback.run(false);
    const news = await playback.start({
      preferences: this.#preferences,
      ...soundFiles,
      edited,
      controls,
      autoplay,
      seed: host.getAttribute("seed")?.trim(),
      paused: host.hasAttribute("paused") || this.#reducedMotion.matches,
      touch: matchMedia("(pointer: coarse)").matches,
      kept: this.#draw?.read() ?? {},
      offersMenu: offers.includes("menu"),
      offersLink: offers.includes("link"),
      offersFullScreen: document.fullscreenEnabled,
    });
    signal.throwIfAborted();
    this.status = undefined;
    this.knobs = [];
    playback.run(true);
    this.hear(news);
    if (host.hasAttribute("lab")) this.command("setLab", true);
    return true;
  }

  /** Ignored unless a scene is playing. */
  command(...command: Types.Command): boolean | undefined {
    return this.playback?.running ? this.playback.command(...command) : false;
  }

  /** Follows the `muted` attribute, or else what the viewer last chose, or else reduced motion. */
  mute(): void {
    this.#muted =
      this.host.hasAttribute("muted") || (this.#storedMuted.read() ?? this.#reducedMotion.matches);
    this.prefer();
  }

  prefer(): void {
    this.command("prefer", this.#preferences);
  }

  resize(): void {
    this.shadow.size(this.info, controlsOf(this.host) === "full");
  }

  hear({ time, muted, requests, status, knobs, screen, kept }: Types.News): void {
    const { host, shadow } = this;
    this.time = time;
    if (knobs) this.knobs = knobs;
    if (muted !== this.#muted) this.#storedMuted.write((this.#muted = muted));
    if (kept) this.result = kept.result;
    if (kept && this.#draw?.write(kept) === false) shadow.notify(shadow.words.notKept);
    if (screen) {
      const { hasPanel } = shadow.view;
      shadow.view.show(screen);
      shadow.describe(screen.title, !this.#banner);
      if (shadow.view.hasPanel !== hasPanel) this.resize();
    }
    for (const request of requests) void grant(request, host, shadow, this.result);
    if (!status) return;
    const before = this.status;
    this.status = status;
    this.shadow.reflect(status, this.#banner);
    if (!this.#banner) this.shadow.announce(status, before);
    if (status.bestKey === before?.bestKey) {
      if (status.merit !== before.merit) this.#best?.offer(status.merit);
    } else {
      this.#best = this.#bestOf?.(status.bestKey);
      this.command("offerMerit", status.bestKey, this.#best?.read());
    }
    raiseChanges(this.host, status, before);
  }

  fail(error: unknown): void {
    const message = explain(error, this.shadow.words);
    const { problems } = error instanceof SceneError ? error : new SceneError(message);
    this.playback?.run(false);
    this.shadow.showProblem(message);
    raise(this.host, "error", { message, problems });
  }

  close(): void {
    this.#closing.abort();
    this.#closePlayback();
    this.speaker.close();
  }

  get #preferences(): Types.Preferences {
    const reducedMotion = this.#reducedMotion.matches;
    return { language: languageOf(this.host), muted: this.#muted, reducedMotion };
  }

  async #responsivePlayback(signal: AbortSignal): Promise<Playback> {
    const responds = await this.playback?.mounted.responds();
    signal.throwIfAborted();
    if (responds === false) this.#closePlayback();
    const playback = this.playback ?? (await (this.#opening ??= this.#openPlayback()));
    signal.throwIfAborted();
    return playback;
  }

  async #openPlayback(): Promise<Playback> {
    try {
      const mounted = await this.mountStage(() => this.playback?.wake());
      if (this.#closing.signal.aborted) mounted.close();
      this.#closing.signal.throwIfAborted();
      return (this.playback = new Playback(mounted, this));
    } finally {
      this.#opening = undefined;
    }
  }

  #closePlayback(): void {
    this.playback?.close();
    this.playback = this.status = undefined;
    this.shadow.clear();
  }
}
