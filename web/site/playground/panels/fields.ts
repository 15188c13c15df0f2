// How a key of the schema is shown and typed in the inspector, and what setting it entails.

import { choicesOf, keysOf, type Schema, variantsOf } from "../schema.js";
import { shapeOf } from "../drawing/layout.js";
import type { Patch } from "../toml/edits.js";
import { Tree } from "../toml/tree.js";
import { isTable, type Table, type Value, writeValue } from "../toml/values.js";

export type FieldKind = "menu" | "flag" | "color" | "number" | "words" | "lines" | "other";

const takes = (key: Schema, type: string): boolean =>
  variantsOf(key).some((each) => [each.type].flat().includes(type));

export function controlOf(name: string, key: Schema): FieldKind {
  const variants = variantsOf(key);
  if (name === "background" || variants.some(({ $ref }) => $ref)) return "color";
  // What takes a pair or a name, as a tie's `to` does, is read as TOML first.
  if (variants.some((each) => "minItems" in each)) return "number";
  if (variants.some((each) => each.type === "string" && !each.pattern && !each.enum)) {
    return ["map", "path"].includes(name) ? "lines" : "words";
  }
  if (variants.some(({ type }) => Array.isArray(type))) return "words";
  if (takes(key, "number") || takes(key, "integer")) return "number";
  if (takes(key, "boolean")) return "flag";
  return choicesOf(key).length > 0 ? "menu" : "other";
}

/** As a person would type it: a pair without its brackets, and words without their quotes. */
export function shown(value: Value | undefined, control: FieldKind): string {
  if (value === undefined) return "";
  const bare = (item: Value): string => (typeof item === "string" ? item : writeValue(item));
  if (typeof value === "string") {
    const ambiguous = /^["'[]/.test(value) || (control !== "lines" && value.includes("\n"));
    return ambiguous ? JSON.stringify(value) : value;
  }
  if (isTable(value)) return writeValue(value).slice(1, -1).trim();
  const simple = control === "number" && Array.isArray(value) && value.length > 1;
  return simple ? value.map(bare).join(", ") : writeValue(value);
}

const asToml = (text: string): Value | undefined => Tree.parse(`v = ${text}`)?.data.v;

/** The other way. What it cannot make sense of stays a string, for the engine to explain. */
export function typed(input: string, control: FieldKind, key: Schema): Value | undefined {
  if (input.trim() === "") return undefined;
  if (control === "words" || control === "lines") {
    return (/^["'[]/.test(input) ? asToml(input) : undefined) ?? input;
  }
  const text = input.normalize("NFKC").trim();
  const table = takes(key, "object") && text.includes("=") ? asToml(`{ ${text} }`) : undefined;
  const whole = table ?? (text.startsWith("#") ? undefined : asToml(text));
  if (whole !== undefined) return whole;
  // Ranges and colours may come without their quotes, and lists without their brackets.
  const quoted = text.replace(/(?<!["\w.-])[-+]?[\d.]*\d\s*\.\.\s*[-+]?[\d.]*\d/g, '"$&"');
  const parts = text.split(
    control === "number" ? /\s*,\s*|(?<=\d)\s+(?=[-\d])/ : /\s*,\s*(?![^(]*\))/,
  );
  const item = (part: string): Value =>
    /^[-+]?(\d+\.?\d*|\.\d+)$/.test(part) ? Number(part) : part;
  if (text.includes("[")) return asToml(quoted) ?? asToml(`[${quoted}]`) ?? text;
  return parts.length > 1 ? parts.map(item) : item(text);
}

export const fits = (key: Schema, shape: string): boolean =>
  key["x-shapes"]?.includes(shape) ?? true;

/** Keys that say one thing in different ways, of which a table may have only one side. */
const rivals = [
  [["velocity"], ["speed", "heading"]],
  [["label"], ["labels"]],
  [["grid"], ["map"], ["levels"]],
  [["sides"], ["points"]],
  [["to"], ["offset"]],
];

/** What a shape cannot do without. */
const essentials: Record<string, Table> = {
  line: {
    points: [
      [-60, 0],
      [60, 0],
    ],
  },
  polygon: { sides: 6 },
  path: { path: "M-60 0 Q0 60 60 0" },
};

function reshaped(kind: string, table: Table, shape: string): Patch {
  const keys = keysOf(kind);
  const misfits = Object.keys(table).filter((name) => !fits(keys[name] ?? {}, shape));
  const patch: Patch = Object.fromEntries(misfits.map((name) => [name, undefined]));
  const { points } = table;
  const enough = Array.isArray(points) && points.length >= (shape === "polygon" ? 3 : 2);
  if (enough && fits(keys.points ?? {}, shape)) return patch;
  return { ...patch, points: undefined, ...essentials[shape] };
}

/** With whatever else must change for the table to stay right. */
export function setting(kind: string, table: Table, name: string, value: Value | undefined): Patch {
  const patch: Patch = { [name]: value };
  if (name === "shape") {
    const shape = shapeOf(kind, { shape: value ?? "box" });
    return shape === shapeOf(kind, table) ? patch : { ...reshaped(kind, table, shape), ...patch };
  }
  // Only a spring has these.
  if (name === "kind" && value !== "spring")
    return { ...patch, stiffness: undefined, damping: undefined };
  const sides = rivals.find((all) => all.flat().includes(name)) ?? [];
  if (value === undefined || (kind === "paddles" && sides === rivals[0])) return patch;
  for (const other of sides.filter((side) => !side.includes(name)).flat()) patch[other] = undefined;
  // A grid or a map decides how many there are.
  if (sides === rivals[2] && table.count !== 0) patch.count = undefined;
  return patch;
}

/** Their useful values are in the hundreds. */
const largeKeys = ["gravity", "speed", "pull", "push", "mass"];

/** How much one px of a drag, or one press of an arrow, changes a number. */
export function stepOf(name: string, key: Schema, value: number): number {
  const { maximum = Infinity } = variantsOf(key).find((each) => each.maximum !== undefined) ?? {};
  const fraction = !Number.isInteger(value) && Math.abs(value) < 2;
  if (maximum <= 4 || fraction) return 0.01;
  return Math.abs(value) >= 300 || largeKeys.includes(name) ? 10 : 1;
}

export function clamped(key: Schema, value: number): number {
  const bounded = variantsOf(key).find((each) => each.maximum !== undefined) ?? {};
  return Math.min(bounded.maximum ?? Infinity, Math.max(bounded.minimum ?? -Infinity, value));
}
