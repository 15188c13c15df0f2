// What passes between an element and its stage. All of it can be posted to a worker.

import type { Language } from "../engine/builtins.js";
import type { Bytes } from "../engine/bytes.js";

/** Hz, as `sample_rate` in web/native/arguments.hpp. */
export const sampleRate = 48000;

export interface SceneFile {
  name: string;
  kind: "picture" | "sample" | "midi";
  digest: string;
  bytes: Bytes;
}

export interface SceneInfo {
  /** Of the scene's text. */
  digest: string;
  title: string;
  about: string;
  width: number;
  height: number;
  fillsWindow: boolean;
  toolbarHeight: number;
  background: string;
  opaque: boolean;
  /** It has a paddle that the computer does not play. */
  steered: boolean;
  /** Of its MIDI file, from 1. */
  track?: number;
  files?: SceneFile[];
  /** The files that it names and that were not given. */
  missing?: string[];
}

export type Phase = "start" | "countdown" | "playing" | "paused" | "ended";

/** `Status` in src/player/player.hpp. */
export interface Status {
  phase: Phase;
  outcome?: "win" | "lose";
  score?: number;
  best?: number;
  title: string;
  hud: string;
  message: string;
  focus: string;
  limits?: string[];
  seed: string;
  wantsTouch: boolean;
  typing: boolean;
  overControl: boolean;
}

/** A slider's number, a colour or a choice by name, or a list of labels. */
export type KnobValue = number | string | string[];

export interface KnobInfo {
  /** As the scene writes it, such as `"ball.count"`. */
  path: string;
  label: string;
  kind: "slider" | "color" | "choice" | "words";
  value?: KnobValue;
  min?: number;
  max?: number;
  whole?: boolean;
  choices?: string[];
}

/** How things stand. `status` and `knobs` come only when they have changed. */
export interface News {
  time: number;
  muted: boolean;
  /** Whether another frame would change anything. */
  busy: boolean;
  /** The viewer asked to enter or leave full screen. */
  fullScreen?: true;
  status?: Status;
  knobs?: KnobInfo[];
  /** In answer to `listSpots`: the middle of each control that is drawn. */
  spots?: { label: string; focused: boolean; x: number; y: number }[];
  /** Left, right, left, right... */
  samples?: Float32Array;
}

export type Controls = "none" | "screens" | "full";

export type Preferences = {
  language: Language;
  muted: boolean;
  reducedMotion: boolean;
};

/** In CSS pixels, each of which is `ratio` of the device's. */
export type View = { width: number; height: number; ratio: number };

export type SoundFiles = {
  /** The MIDI notes of each chord. */
  tune?: Uint8Array[];
  /** Mono, at `sampleRate`. */
  sample?: Float32Array;
};

export type StartOptions = Preferences &
  View &
  SoundFiles & {
    /** Only the text has changed: the seed and the open panels stay. */
    edited: boolean;
    controls: Controls;
    seed: string | undefined;
    autoplay: boolean;
    paused: boolean;
    best: number | undefined;
    offersFullScreen: boolean;
  };

export type Pad = Record<"index" | "x" | "y", number> &
  Record<"a" | "b" | "west" | "north" | "start", boolean>;

export interface FrameRequest {
  seconds: number;
  view: View;
  pads: Pad[];
  /** How much sound is wanted, or nothing while none can be heard. */
  soundFrames: number | undefined;
}

/** `PointerEvent::Kind` in src/player/devices.hpp. */
export const pointerKinds = ["pointermove", "pointerdown", "pointerup", "pointercancel"] as const;

/** Each is a method of `Player` in src/player/player.hpp. */
export type Command =
  | { call: "play" | "pause" | "restart" | "loseFocus" | "listSpots" }
  | { call: "key"; code: string; down: boolean; repeat: boolean; shift: boolean }
  | { call: "pointer"; kind: number; x: number; y: number; pointer: number; touch: boolean }
  | { call: "wheel"; x: number; y: number; pixels: number }
  | { call: "type" | "compose"; typed: string }
  | { call: "setKnob"; index: number; value: string }
  | { call: "setLab" | "setFullScreen"; on: boolean }
  | ({ call: "prefer" } & Preferences);
