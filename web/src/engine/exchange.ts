import { fromUtf8, toUtf8 } from "./bytes.js";
import { formatFloat } from "./floats.js";

type Blob = string | ArrayBufferView;
export type Arguments = Readonly<Record<string, number | boolean | Blob | Blob[] | undefined>>;
type Reply = Record<string, unknown>;

/** As `Form` in web/native/host.cpp. */
const enum Form {
  text,
  item,
  bytes,
  samples,
}

function append(object: Reply, key: string, item: unknown): void {
  ((object[key] ??= []) as unknown[]).push(item);
}

/** The other end of web/native/host.hpp: lends a call's arguments and collects its reply. */
export class Exchange {
  #arguments: Arguments = {};
  #objects: Reply[] = [];
  #sized: Uint8Array | undefined;
  readonly #keys = new Map<number, string>();

  /** `heap` is a function because the module's memory moves as it grows. */
  constructor(private readonly heap: () => Uint8Array) {}

  during(args: Arguments, run: () => void): Reply {
    const reply = {};
    this.#arguments = args;
    this.#objects = [reply];
    try {
      run();
      return reply;
    } finally {
      this.#arguments = {};
      this.#objects = [];
    }
  }

  number(key: number): number {
    return Number(this.#arguments[this.#key(key)]);
  }

  /** In bytes, or -1 if it is absent. `copy` then delivers it. */
  size(key: number, index: number): number {
    const whole = this.#arguments[this.#key(key)];
    const value = Array.isArray(whole) ? whole[index] : index < 0 ? whole : undefined;
    if (typeof value === "string") this.#sized = toUtf8(value);
    else if (typeof value !== "object") return -1;
    else this.#sized = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return this.#sized.length;
  }

  /** Returns its length. `copy` then delivers it. */
  formatFloat(value: number, type: number, precision: number): number {
    this.#sized = toUtf8(formatFloat(value, String.fromCharCode(type), precision));
    return this.#sized.length;
  }

  copy(into: number): void {
    this.heap().set(this.#sized ?? [], into);
    this.#sized = undefined;
  }

  text(address: number, length: number): string {
    return fromUtf8(this.heap().subarray(address, address + length));
  }

  putNumber(object: number, key: number, value: number, asFlag: number): void {
    this.#object(object)[this.#key(key)] = asFlag ? value !== 0 : value;
  }

  putSpan(object: number, key: number, form: Form, data: number, size: number): void {
    const target = this.#object(object);
    const name = this.#key(key);
    const bytes = this.heap().slice(data, data + size);
    if (form === Form.item) append(target, name, fromUtf8(bytes));
    else if (form === Form.text) target[name] = fromUtf8(bytes);
    else target[name] = form === Form.bytes ? bytes : new Float32Array(bytes.buffer);
  }

  putObject(object: number, key: number, inArray: number): number {
    const member = {};
    if (inArray) append(this.#object(object), this.#key(key), member);
    else this.#object(object)[this.#key(key)] = member;
    return this.#objects.push(member) - 1;
  }

  #object(id: number): Reply {
    return this.#objects[id] ?? {};
  }

  /** Keys are C string literals, so each address is decoded once. */
  #key(address: number): string {
    let key = this.#keys.get(address);
    if (key === undefined) {
      key = this.text(address, this.heap().indexOf(0, address) - address);
      this.#keys.set(address, key);
    }
    return key;
  }
}
