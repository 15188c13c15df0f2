// Modules that tools/build.js supplies.

declare module "carom:glue" {
  /** Emscripten's factory. */
  export default function instantiate(hooks: object): Promise<unknown>;
}

declare module "carom:wasm" {
  /** The module, dealt into streams, packed with LZMA, in base64. */
  const packed: string;
  export default packed;
}

declare module "carom:lzma" {
  export function decompress(packed: Uint8Array): Uint8Array<ArrayBuffer>;
}

declare module "*.css" {
  const text: string;
  export default text;
}
