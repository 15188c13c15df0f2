// Arithmetic on numbers as a scene writes them: plain, as a range, or as a list to pick from.

import type { Value } from "./values.js";

export type Point = readonly [number, number];
export type Arithmetic = (value: number) => number;

/** Without the dust that binary arithmetic leaves, as in 0.30000000000000004. */
export const tidy = (value: number): number => Number(value.toFixed(6)) + 0;

export const roundTo = (value: number, step: number): number =>
  tidy(Math.round(value / step) * step);

const digits = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
const range = new RegExp(String.raw`^(\s*)(${digits})(?:(\s*\.\.\s*)(${digits}))?(\s*)$`);

/** The least and the most that it may be. Nothing if it is not a number. */
function boundsOf(value: Value | undefined): Point | undefined {
  if (typeof value === "number") return [value, value];
  if (Array.isArray(value)) {
    const all = value.flatMap((item) => boundsOf(item) ?? []);
    return all.length > 0 ? [Math.min(...all), Math.max(...all)] : undefined;
  }
  const [, , low, , high = low] = (typeof value === "string" && matchRange(value)) || [];
  return low === undefined ? undefined : [Number(low), Number(high)];
}

/** Full-width digits and signs count as plain ones. */
const matchRange = (text: string): (string | undefined)[] | null =>
  range.exec(text.normalize("NFKC"));

export function middleOf(value: Value | undefined): number | undefined {
  const bounds = boundsOf(value);
  return bounds && (bounds[0] + bounds[1]) / 2;
}

/** Changes every number in it. A range stays a range, and a list a list. */
export function mapNumbers(value: Value, change: Arithmetic): Value {
  if (typeof value === "number") return change(value) === value ? value : tidy(change(value));
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change));
  const parts = typeof value === "string" && matchRange(value);
  if (!parts) return value;
  const [, before = "", low, dots = "", high, after = ""] = parts;
  const ends = [low, high].flatMap((end) => (end === undefined ? [] : Number(end)));
  if (ends.every((end) => change(end) === end)) return value;
  return before + ends.map((end) => tidy(change(end))).join(dots) + after;
}

/** `[[1, 2], [3, 4]]` is one of two pairs, and not a pair of lists. */
const isChoiceOfPairs = (value: Value[]): value is Value[][] =>
  value.every((item) => Array.isArray(item) && item.length === 2);

export function mapPair(value: Value, across: Arithmetic, down: Arithmetic): Value {
  if (!Array.isArray(value)) return value;
  if (isChoiceOfPairs(value)) return value.map((pair) => mapPair(pair, across, down));
  return value.map((part, axis) => mapNumbers(part, axis === 0 ? across : down));
}

export const shiftPair = (value: Value, [across, down]: Point): Value =>
  mapPair(
    value,
    (x) => x + across,
    (y) => y + down,
  );

/** The middle of what a pair may be; of the first, if there is a choice. */
export function pointOf(value: Value | undefined): Point | undefined {
  if (!Array.isArray(value)) return undefined;
  if (isChoiceOfPairs(value)) return pointOf(value[0]);
  const [x, y] = value.map(middleOf);
  return x === undefined || y === undefined ? undefined : [x, y];
}
