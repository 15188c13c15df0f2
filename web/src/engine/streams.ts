// A WebAssembly module packs a twelfth smaller when its opcodes, its local variables, its calls and
// so on each lie together. This deals its bytes out into such streams, and gathers them again.
// Both ways take the same walk, so an instruction that is misread costs only size.

import type { Bytes } from "./bytes.js";

const enum Stream {
  other,
  sizes,
  declarations,
  opcodes,
  locals,
  calls,
  offsets,
  branches,
  wide,
  /** Plus the opcode that follows the constant, which tells much about it. */
  constants,
}

const streamCount = Stream.constants + 256;
const codeSection = 10;

interface Mover {
  /** Moves the module's next byte to or from a stream, and returns it. */
  move(stream: number): number;
  /** The stream for the constant that is next. */
  constantStream(): number;
}

function walk(length: number, mover: Mover): void {
  let at = 0;
  let end = length;
  const byte = (stream: number): number => (at < end ? (at++, mover.move(stream)) : 0);
  const bytes = (stream: Stream, count: number): void => {
    while (count-- > 0) byte(stream);
  };
  /** In LEB128. */
  const number = (stream: number): number => {
    const low = byte(stream);
    return low < 128 ? low : low - 128 + 128 * number(stream);
  };
  const numbers = (stream: Stream, count: number): void => {
    while (count-- > 0 && at < end) number(stream);
  };
  const address = (): void => {
    byte(Stream.opcodes); // its alignment
    number(Stream.offsets);
  };

  function instruction(): void {
    const code = byte(Stream.opcodes);
    if (code >= 0x20 && code <= 0x22) number(Stream.locals);
    else if (code >= 0x28 && code <= 0x3e) address();
    else if (code === 0x41) number(mover.constantStream());
    else if (code === 0x10) number(Stream.calls);
    else if (code === 0x09 || code === 0x0c || code === 0x0d) number(Stream.branches);
    else if (code === 0x0e) numbers(Stream.branches, number(Stream.branches) + 1);
    else if (code === 0x42) number(Stream.wide);
    else if (code === 0x43) bytes(Stream.wide, 4);
    else if (code === 0x44) bytes(Stream.wide, 8);
    else if (code === 0x11 || code === 0x18 || code === 0xfc) number(Stream.opcodes);
    else if (code === 0xfd) vectorInstruction();
  }

  function vectorInstruction(): void {
    const code = number(Stream.opcodes);
    if (code < 12) address();
    else if (code < 14) bytes(Stream.wide, 16);
    else if (code >= 21 && code <= 34) byte(Stream.opcodes); // a lane
  }

  bytes(Stream.other, 8);
  while (at < end && byte(Stream.other) !== codeSection) bytes(Stream.other, number(Stream.other));
  number(Stream.other);
  for (let functions = number(Stream.other); functions > 0; functions--) {
    end = number(Stream.sizes) + at;
    numbers(Stream.declarations, 2 * number(Stream.declarations));
    while (at < end) instruction();
    end = length;
  }
  bytes(Stream.other, length - at);
}

/** The streams' lengths as 32-bit numbers, and then the streams. */
export function deal(module: Bytes): Bytes {
  const streams = Array.from({ length: streamCount }, (): number[] => []);
  let at = 0;
  walk(module.length, {
    move(stream) {
      const byte = module[at++] ?? 0;
      streams[stream]?.push(byte);
      return byte;
    },
    constantStream() {
      const last = at + module.subarray(at).findIndex((byte) => byte < 128);
      return Stream.constants + (module[last + 1] ?? 0);
    },
  });
  const lengths = Uint32Array.from(streams, ({ length }) => length);
  return Uint8Array.from([...new Uint8Array(lengths.buffer), ...streams.flat()]);
}

export function gather(dealt: Bytes): Bytes {
  const lengths = new Uint32Array(dealt.slice(0, 4 * streamCount).buffer);
  const module = new Uint8Array(dealt.length - lengths.byteLength);
  let start = lengths.byteLength;
  const next = lengths.map((length) => (start += length) - length);
  let at = 0;
  walk(module.length, {
    move(stream) {
      const from = next[stream] ?? 0;
      next[stream] = from + 1;
      return (module[at++] = dealt[from] ?? 0);
    },
    constantStream: () => Stream.constants + (dealt[next[Stream.opcodes] ?? 0] ?? 0),
  });
  return module;
}
