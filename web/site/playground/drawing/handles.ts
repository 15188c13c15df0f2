// The handles on what is chosen: where each is, and what dragging it writes.

import type { Patch } from "../toml/edits.js";
import { mapNumbers, mapPair, pointOf, roundTo, shiftPair, tidy } from "../toml/numbers.js";
import { itemsOf, type Value } from "../toml/values.js";
import {
  around,
  between,
  cornersOf,
  distance,
  headingOf,
  joined,
  minus,
  plus,
  rounded,
} from "./geometry.js";
import {
  type Bounds,
  type Figure,
  type Point,
  times,
  toOwn,
  toWorld,
  turned,
  wrapped,
} from "./geometry.js";
import { canTurn, moved, type Patches, pivotOf, scaledAbout, turnedAbout } from "./gestures.js";
import { type Layout, type Part, shapeOf } from "./layout.js";
import type { Snap } from "./snapping.js";
import { tieHandles } from "./ties.js";

export interface Handle {
  role: "size" | "turn" | "velocity" | "point" | "newPoint" | "end";
  /** The point that it stands for, which a drag moves. */
  at: Point;
  /** Where it is drawn, if that would hide the thing. */
  shown?: Point;
  /** A line is drawn from here to it. */
  stem?: Point;
  /** It is only an offer: the arrow of a ball that barely moves. */
  faint?: boolean;
  /** The corners of the box that it scales. */
  frame?: Point[];
  drag(to: Point, snap: Snap): Patches;
  /** Of a point that its line can do without. */
  remove?: Patches;
}

/** An arrow runs to where its ball would be after so long, as in the lab. */
const arrowSeconds = 0.25;
/** On the screen, in CSS px. */
const standOff = 9;
const armLength = 32;
/** A line with more has too many to take hold of. */
const mostPoints = 100;

interface Subject {
  layout: Layout;
  part: Part;
  figure: Figure;
  /** One CSS px, in the world. */
  pixel: number;
}

/** A plain number changes by the difference. A range or a list keeps its proportions. */
function resized(written: Value, before: number, after: number, step: number): Value {
  if (Math.abs(after - before) < 1e-9) return written;
  const change = (value: number): number =>
    typeof written === "number" ? value + after - before : (value * after) / before;
  return mapNumbers(written, (value) => Math.max(step, roundTo(change(value), step)));
}

function boxHandles({ layout, part, figure, pixel }: Subject, size: Point): Handle[] {
  const sides: Point[] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  const roomy = Math.min(...size) > 4 * standOff * pixel;
  const corners = roomy ? sides.map(([x, y]): Point => [x - y, x + y]) : [];
  // Of one thing the far side stays put. Those of a crowd grow about their centres.
  const alone = part.figures.length === 1 && typeof part.table.at !== "string";
  return [...sides, ...corners].map((side) => {
    const own: Point = [(side[0] * size[0]) / 2, (side[1] * size[1]) / 2];
    const drag = (to: Point, snap: Snap): Patches => {
      const pulled = minus(toOwn(figure, to), own);
      const [width = 0, height = 0] = ([0, 1] as const).map((axis) => {
        const grown = side[axis] * pulled[axis] * (alone ? 1 : 2);
        return Math.abs(grown) < 1e-9 ? size[axis] : snap.extent(size[axis] + grown);
      });
      const written = part.table.size ?? [...size];
      const pairs = Array.isArray(written) && written.every(Array.isArray);
      const across = (value: Value): Value => resized(value, size[0], width, snap.fine);
      const down = (value: Value): Value => resized(value, size[1], height, snap.fine);
      const next = pairs
        ? mapPair(
            written,
            (x) => Number(across(x)),
            (y) => Number(down(y)),
          )
        : itemsOf(written).map((value, axis) => (axis === 0 ? across : down)(value));
      const grown: Point = [side[0] * (width - size[0]), side[1] * (height - size[1])];
      const shift = rounded(turned(times(grown, 0.5), figure.angle), snap.fine / 2);
      return [[part.id, { ...(alone ? moved(part, layout, shift) : {}), size: next }]];
    };
    const shown = toWorld(figure, plus(own, times(side, standOff * pixel)));
    return { role: "size", at: toWorld(figure, own), shown, drag };
  });
}

/** One that sets `key` by its distance from the thing's place. */
function radialHandle(subject: Subject, key: string, now: number, at: Point): Handle {
  const { part, figure, pixel } = subject;
  const reach = distance(at, figure.at) || 1;
  const drag = (to: Point, snap: Snap): Patches => {
    const wanted = (now * distance(to, figure.at)) / reach;

    const after = key === "radius" ? snap.extent(wanted) : wanted;
    return [[part.id, { [key]: resized(part.table[key] ?? tidy(now), now, after, snap.fine) }]];
  };
  const shown = plus(at, times(minus(at, figure.at), (standOff * pixel) / reach));
  return { role: "size", at, shown, drag };
}

const scaleOf = ({ table }: Part): number => pointOf([table.scale ?? 1, 0])?.[0] ?? 1;

/** They grow from the top left corner of `own`, a box in the frame of `figure`. */
function scaleHandle(
  layout: Layout,
  parts: Part[],
  figure: Figure,
  own: Bounds,
  pixel: number,
): Handle {
  const { low, high } = own;
  const [origin, at] = [toWorld(figure, low), toWorld(figure, high)];
  const drag = (to: Point, snap: Snap): Patches => {
    const wanted = distance(to, origin) / (distance(at, origin) || 1);
    const factor = Math.max(0.05, roundTo(wanted, snap.on ? 0.05 : 0.01));
    return parts.map((part) => [part.id, scaledAbout(part, layout, origin, factor)]);
  };
  const size = plus(minus(high, low), times([4, 4], standOff * pixel));
  const frame = cornersOf(size).map((corner) => toWorld(figure, plus(between(low, high), corner)));
  return { role: "size", at, shown: frame[2] ?? at, frame, drag };
}

function pointHandles(
  { part, figure, pixel }: Subject,
  points: Point[],
  closed: boolean,
): Handle[] {
  const written = itemsOf(part.table.points);
  if (written.length !== points.length || points.length > mostPoints) return [];
  const write = (values: Value[]): Patches => [[part.id, { points: values }]];
  const ownAt = (to: Point, snap: Snap): Point =>
    rounded(times(toOwn(figure, snap.point(to)), 1 / scaleOf(part)), snap.fine);
  return points.flatMap((own, index) => {
    const value = written[index] ?? [];
    const corner: Handle = {
      role: "point",
      at: toWorld(figure, own),
      drag(to, snap) {
        const shift = minus(ownAt(to, snap), pointOf(value) ?? own);
        return write(written.with(index, shiftPair(value, shift)));
      },
      ...(points.length > (closed ? 3 : 2) && { remove: write(written.toSpliced(index, 1)) }),
    };
    const next = points[closed ? (index + 1) % points.length : index + 1];
    if (!next || distance(own, next) < 2 * armLength * pixel) return [corner];
    // A third of the way along, since the middle is where a line is taken hold of to move it.
    const added: Handle = {
      role: "newPoint",
      at: toWorld(figure, plus(own, times(minus(next, own), 1 / 3))),
      drag: (to, snap) => write(written.toSpliced(index + 1, 0, [...ownAt(to, snap)])),
    };
    return [corner, added];
  });
}

/** The table goes on saying it in its own words: a `velocity`, or a `speed` and a `heading`. */
function velocityPatch({ table }: Part, before: Point, wanted: Point, snap: Snap): Patch {
  const step = snap.on ? 10 * snap.fine : snap.fine;
  if (table.speed === undefined && table.heading === undefined) {
    const plain = itemsOf(table.velocity).every((part) => typeof part === "number");
    const shift = plain ? minus(rounded(wanted, step), before) : minus(wanted, before);
    return { velocity: shiftPair(table.velocity ?? [0, 0], rounded(shift, plain ? 0.001 : step)) };
  }
  const [was, speed] = [distance(before), roundTo(distance(wanted), step)];
  const { heading } = table;
  const turn = snap.angle(wrapped(headingOf(wanted) - headingOf(before)));
  const aimed =
    heading === undefined || typeof heading === "number"
      ? snap.angle(headingOf(wanted))
      : mapNumbers(heading, (degrees) => degrees + turn);
  if (speed === 0) return { speed };
  const ranged = table.speed !== undefined && typeof table.speed !== "number" && was > 0;
  return { speed: ranged ? resized(table.speed ?? 0, was, speed, step) : speed, heading: aimed };
}

function velocityHandle({ part, figure, pixel }: Subject, radius: number): Handle {
  const velocity = figure.velocity ?? [0, 0];
  const tip = plus(figure.at, times(velocity, arrowSeconds));
  const clear = radius + 2.5 * standOff * pixel;
  const hidden = distance(tip, figure.at) < clear;
  const at = hidden ? plus(figure.at, turned([clear, 0], headingOf(velocity))) : tip;
  const drag = (to: Point, snap: Snap): Patches => {
    const stopped = distance(to, figure.at) < standOff * pixel;
    const wanted = stopped ? ([0, 0] as const) : times(minus(to, figure.at), 1 / arrowSeconds);
    return [[part.id, velocityPatch(part, velocity, wanted, snap)]];
  };
  return { role: "velocity", at, drag, stem: figure.at, faint: hidden };
}

function turnHandle(layout: Layout, parts: Part[], lead: Figure, pixel: number): Handle {
  const pivot = pivotOf(parts, layout);
  const alone = parts.length === 1 && parts[0]?.figures.length === 1;
  const angle = alone ? lead.angle : 0;
  const { low, high } = joined(parts.map(({ bounds }) => bounds));
  let height = pivot[1] - low[1];
  if (alone && lead.shape.kind === "box") height = lead.shape.size[1] / 2;
  else if (angle !== 0) height = Math.max(height, high[1] - pivot[1]);
  const arm = (length: number): Point => plus(pivot, turned([0, -length], angle));
  const at = arm(height + (standOff + armLength) * pixel);
  const drag = (to: Point, snap: Snap): Patches => {
    const swept = wrapped(headingOf(minus(to, pivot)) - headingOf(minus(at, pivot)));
    const plain = alone && typeof parts[0]?.table.angle === "number";
    const degrees = plain ? snap.angle(angle + swept) - angle : snap.angle(swept);
    return parts.map((part) => [part.id, turnedAbout(part, layout, pivot, degrees)]);
  };
  return { role: "turn", at, stem: between(at, arm(height)), drag };
}

function shapeHandles(subject: Subject): Handle[] {
  const { part, figure } = subject;
  const { shape } = figure;
  const onRim = (radius: number): Point => plus(figure.at, turned([radius, 0], 135));
  if (shape.kind === "box") {
    if (part.kind !== "captions") return boxHandles(subject, shape.size);
    const corner = toWorld(figure, times(shape.size, 0.5));
    return [radialHandle(subject, "size", Number(part.table.size ?? 32), corner)];
  }
  if (shape.kind !== "outline") {
    const declared = part.kind === "balls" || /circle|ring/.test(shapeOf(part.kind, part.table));
    const radius = radialHandle(subject, "radius", shape.radius, onRim(shape.radius));
    const arrow = figure.velocity ? [velocityHandle(subject, shape.radius)] : [];
    return declared ? [...arrow, radius] : [];
  }
  const points = shape.contours.flatMap((contour) => contour.points);
  const [first = [0, 0], second = first] = points;
  if (part.kind === "ties")
    return tieHandles(subject.layout, part, figure.at, toWorld(figure, second), subject.pixel);
  if (part.table.sides !== undefined) {
    return [radialHandle(subject, "radius", distance(first), toWorld(figure, first))];
  }
  const corners = pointHandles(subject, points, shape.contours[0]?.closed ?? false);
  return points.length > 2 || corners.length === 0
    ? [...corners, scaleHandle(subject.layout, [part], figure, around(points), subject.pixel)]
    : corners;
}

/** Of several parts, only those that scale and turn them all. `lead` is the figure that was picked. */
export function handlesOf(layout: Layout, parts: Part[], lead: Figure, pixel: number): Handle[] {
  const [part] = parts;
  if (!part) return [];
  const turn = turnHandle(layout, parts, lead, pixel);
  if (parts.length > 1) {
    const bounds = joined(parts.map((each) => each.bounds));
    return [scaleHandle(layout, parts, { ...lead, at: [0, 0], angle: 0 }, bounds, pixel), turn];
  }
  const own = shapeHandles({ layout, part, figure: lead, pixel });
  return canTurn(part) && lead.shape.kind !== "disc" ? [...own, turn] : own;
}
