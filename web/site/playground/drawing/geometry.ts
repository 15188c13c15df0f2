// Points, and the figures that things make in the world. Lengths are the world's px, and angles
// are degrees clockwise.

import { type Point, roundTo } from "../toml/numbers.js";

export type { Point };

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const between = (a: Point, b: Point): Point => times(plus(a, b), 0.5);
export const distance = (a: Point, b: Point = [0, 0]): number => Math.hypot(...minus(a, b));
export const headingOf = ([x, y]: Point): number => (Math.atan2(y, x) * 180) / Math.PI;
export const rounded = ([x, y]: Point, step: number): [number, number] => [
  roundTo(x, step),
  roundTo(y, step),
];

/** The same direction, above -180 and up to 180. */
export const wrapped = (degrees: number): number => degrees - 360 * Math.ceil(degrees / 360 - 0.5);

export function turned([x, y]: Point, degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export interface Contour {
  points: Point[];
  closed: boolean;
}

export type Shape =
  | { kind: "disc"; radius: number }
  | { kind: "box"; size: Point }
  | { kind: "ring"; radius: number; thickness: number }
  | { kind: "outline"; contours: Contour[]; thickness: number; filled: boolean };

export interface Figure {
  at: Point;
  angle: number;
  /** Relative to `at`, at angle 0. */
  shape: Shape;
  /** Px/s, of a ball. */
  velocity?: Point;
}

export const toWorld = ({ at, angle }: Figure, own: Point): Point => plus(at, turned(own, angle));
export const toOwn = ({ at, angle }: Figure, point: Point): Point =>
  turned(minus(point, at), -angle);

export interface Bounds {
  low: Point;
  high: Point;
}

export const centreOf = ({ low, high }: Bounds): Point => between(low, high);

export function around(points: Iterable<Point>): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
  }
  return { low: [left, top], high: [right, bottom] };
}

export const joined = (all: Bounds[]): Bounds => around(all.flatMap((b) => [b.low, b.high]));

export const holds = ({ low, high }: Bounds, [x, y]: Point, margin = 0): boolean =>
  x >= low[0] - margin && x <= high[0] + margin && y >= low[1] - margin && y <= high[1] + margin;

export const cornersOf = ([width, height]: Point): Point[] => [
  [-width / 2, -height / 2],
  [width / 2, -height / 2],
  [width / 2, height / 2],
  [-width / 2, height / 2],
];

/** Of a stroke's centre line, which is what its numbers say. */
export function boundsOfFigure(figure: Figure): Bounds {
  const { at, shape } = figure;
  if (shape.kind === "disc" || shape.kind === "ring") {
    const corner: Point = [shape.radius, shape.radius];
    return { low: minus(at, corner), high: plus(at, corner) };
  }
  const own =
    shape.kind === "box" ? cornersOf(shape.size) : shape.contours.flatMap(({ points }) => points);
  return around(own.map((point) => toWorld(figure, point)));
}

/** Each point with the next. */
function piecesOf({ points, closed }: Contour): [Point, Point][] {
  const starts = closed || points.length === 1 ? points : points.slice(0, -1);
  return starts.map((start, index) => [start, points[(index + 1) % points.length] ?? start]);
}

export function distanceToPiece(point: Point, [start, end]: [Point, Point]): number {
  const along = minus(end, start);
  const [x, y] = minus(point, start);
  const share = (x * along[0] + y * along[1]) / (distance(along) ** 2 || 1);
  return distance(point, plus(start, times(along, Math.min(1, Math.max(0, share)))));
}

/** How many times the contours go round a point, each taken as closed. */
function windingAbout([x, y]: Point, contours: Contour[]): number {
  let winding = 0;
  for (const [a, b] of contours.flatMap(({ points }) => piecesOf({ points, closed: true }))) {
    const crosses = a[1] <= y !== b[1] <= y;
    if (crosses && a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]) > x) {
      winding += Math.sign(b[1] - a[1]);
    }
  }
  return winding;
}

/** 0 on the figure. */
export function distanceToFigure(point: Point, figure: Figure): number {
  const { shape } = figure;
  const own = toOwn(figure, point);
  if (shape.kind === "disc") return Math.max(0, distance(own) - shape.radius);
  if (shape.kind === "box") {
    const [x, y] = minus([Math.abs(own[0]), Math.abs(own[1])], times(shape.size, 0.5));
    return Math.hypot(Math.max(0, x), Math.max(0, y));
  }
  if (shape.kind === "outline" && shape.filled && windingAbout(own, shape.contours) !== 0) return 0;
  const fromLine =
    shape.kind === "ring"
      ? Math.abs(distance(own) - shape.radius)
      : shape.contours
          .flatMap(piecesOf)
          .reduce((least, piece) => Math.min(least, distanceToPiece(own, piece)), Infinity);
  return Math.max(0, fromLine - shape.thickness / 2);
}
