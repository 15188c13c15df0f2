// A WebAssembly module packs a tenth smaller when its opcodes, its local variables, its calls and
// so on each lie together. This deals its bytes out into such streams, and gathers them again.
// Both ways take the same walk, and the build checks that one undoes the other.

import type { Bytes } from "./bytes.js";

const enum Stream {
  other,
  declarations,
  opcodes,
  locals,
  calls,
  offsets,
  branches,
  longs,
  floats,
  /** Plus the opcode that follows the constant, which tells much about it. */
  constants,
}

const streamCount = Stream.constants + 256;
const codeSection = 10;
const end = 0x0b;
/** No opcode. It stands for a function's last `end`, so that the function needs no size. */
const lastEnd = 0xff;

interface Mover {
  /** Moves the module's next byte to or from a stream, and returns it. */
  byte: (stream: number) => number;
  /** The stream for the constant that is next. */
  constantStream: () => number;
  /** Sees to a function's size, and has `walkBody` move the rest of it. */
  sized: (walkBody: () => void) => void;
}

/** In LEB128. */
function readNumber(next: () => number): number {
  const low = next();
  return low < 128 ? low : low - 128 + 128 * readNumber(next);
}

const numberBytes = (number: number): number[] =>
  number < 128 ? [number] : [(number & 127) + 128, ...numberBytes(number >> 7)];

/** Up to the end of the code. */
function walk({ byte, constantStream, sized }: Mover): void {
  const bytes = (stream: Stream, count: number): void => {
    while (count-- > 0) byte(stream);
  };
  const number = (stream: number): number => readNumber(() => byte(stream));
  const numbers = (stream: Stream, count: number): void => {
    while (count-- > 0) number(stream);
  };
  const address = (): void => {
    byte(Stream.opcodes); // its alignment
    number(Stream.offsets);
  };

  function operands(code: number): void {
    if (code >= 0x20 && code <= 0x22) number(Stream.locals);
    else if (code >= 0x28 && code <= 0x3e) address();
    else if (code === 0x41) number(constantStream());
    else if (code === 0x10) number(Stream.calls);
    else if (code === 0x09 || code === 0x0c || code === 0x0d) number(Stream.branches);
    else if (code === 0x0e) numbers(Stream.branches, number(Stream.branches) + 1);
    else if (code === 0x42) number(Stream.longs);
    else if (code === 0x43) bytes(Stream.floats, 4);
    else if (code === 0x44) bytes(Stream.floats, 8);
    else if (code === 0xfd) vectorOperands(number(Stream.opcodes));
    // Any other operand is a zero or a type, and passes for an opcode that has none.
    else if ([0x11, 0x18, 0x23, 0x24, 0xfc].includes(code)) number(Stream.opcodes);
  }

  function vectorOperands(code: number): void {
    if (code < 12 || (code >= 84 && code <= 93)) address();
    if (code === 12 || code === 13) bytes(Stream.floats, 16);
    if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) byte(Stream.opcodes); // a lane
  }

  function body(): void {
    numbers(Stream.declarations, 2 * number(Stream.declarations));
    for (let code; (code = byte(Stream.opcodes)) !== lastEnd;) operands(code);
  }

  bytes(Stream.other, 8);
  while (byte(Stream.other) !== codeSection) bytes(Stream.other, number(Stream.other));
  number(Stream.other);
  for (let functions = number(Stream.other); functions > 0; functions--) sized(body);
}

/** The streams' lengths as 32-bit numbers, the streams, and what follows the code. */
export function deal(original: Bytes): Bytes {
  const module = Uint8Array.from(original);
  const streams = Array.from({ length: streamCount }, (): number[] => []);
  let at = 0;
  const take = (): number => {
    const byte = module[at++];
    if (byte === undefined) throw new Error("the module has an instruction that is not known");
    return byte;
  };
  walk({
    byte(stream) {
      const byte = take();
      streams[stream]?.push(byte);
      return byte;
    },
    constantStream() {
      const last = at + module.subarray(at).findIndex((byte) => byte < 128);
      return Stream.constants + (module[last + 1] ?? 0);
    },
    sized(walkBody) {
      const size = readNumber(take);
      module[at + size - 1] = lastEnd;
      walkBody();
    },
  });
  const lengths = Uint32Array.from(streams, ({ length }) => length);
  return Uint8Array.from([
    ...new Uint8Array(lengths.buffer),
    ...streams.flat(),
    ...module.subarray(at),
  ]);
}

export function gather(dealt: Bytes): Bytes {
  const lengths = new Uint32Array(dealt.slice(0, 4 * streamCount).buffer);
  const module = new Uint8Array(2 * dealt.length); // room for the sizes too
  let rest = lengths.byteLength;
  const next = lengths.map((length) => (rest += length) - length);
  let at = 0;
  walk({
    byte(stream) {
      const from = next[stream] ?? 0;
      next[stream] = from + 1;
      return (module[at++] = dealt[from] ?? 0);
    },
    constantStream: () => Stream.constants + (dealt[next[Stream.opcodes] ?? 0] ?? 0),
    sized(walkBody) {
      const start = at;
      walkBody();
      module[at - 1] = end;
      const size = numberBytes(at - start);
      module.copyWithin(start + size.length, start, at).set(size, start);
      at += size.length;
    },
  });
  module.set(dealt.subarray(rest), at);
  return module.subarray(0, at + dealt.length - rest);
}
