import type { Language } from "../engine/calls.js";
import { SceneError } from "../engine/scene-error.js";
import { sampleRate, type SceneInfo, type SoundFiles } from "../stage/types.js";
import { words } from "./words.js";

function decode(bytes: Uint8Array): Promise<AudioBuffer> {
  return new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(bytes.slice().buffer);
}

function monoOf(sound: AudioBuffer): Float32Array {
  const mono = new Float32Array(sound.length);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    sound.getChannelData(channel).forEach((value, frame) => {
      mono[frame] = (mono[frame] ?? 0) + value / sound.numberOfChannels;
    });
  }
  return mono;
}

/** The bytes of 16-bit samples at `sampleRate`: left, right, left, right... */
export async function decodeSong(bytes: Uint8Array): Promise<Uint8Array> {
  const sound = await decode(bytes);
  const mono = sound.numberOfChannels === 2 ? undefined : monoOf(sound);
  const samples = new Int16Array(2 * sound.length);
  for (const side of [0, 1]) {
    const channel = mono ?? sound.getChannelData(side);
    for (let frame = 0; frame < channel.length; frame++) {
      samples[2 * frame + side] = 32767 * Math.max(-1, Math.min(channel[frame] ?? 0, 1));
    }
  }
  return new Uint8Array(samples.buffer);
}

/** A song takes a second to decode, and each edit of its scene asks for it again. */
let lastSong: { digest: string; samples: WeakRef<Uint8Array> } | undefined;

/** The recordings; the engine reads MIDI files itself. Throws a `SceneError`. */
export async function decodeSoundFiles(
  { files, sample, song }: SceneInfo,
  language: Language,
): Promise<SoundFiles> {
  const decoded: SoundFiles = {};
  for (const [index, { kind, name, digest, bytes }] of files.entries()) {
    try {
      if (index === sample) decoded.sample = monoOf(await decode(bytes));
      if (index !== song || kind === "midi") continue;
      const kept = lastSong?.digest === digest ? lastSong.samples.deref() : undefined;
      decoded.song = kept ?? (await decodeSong(bytes));
      lastSong = { digest, samples: new WeakRef(decoded.song) };
    } catch {
      throw new SceneError(words[language].notPlayed(name));
    }
  }
  return decoded;
}
