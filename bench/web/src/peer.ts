/** A smooth ball, in pixels and seconds. */
export interface Ball {
  at: [number, number];
  velocity: [number, number];
  radius: number;
}

/** Balls of one density and one bounce in a closed box. */
export interface Start {
  size: [number, number];
  gravity: number;
  bounce: number;
  balls: Ball[];
}

/** A ball's x, y and the two parts of its velocity. */
export type Motion = [number, number, number, number];

export interface Peer {
  step(): void;
  motions(): Motion[];
}

export const stepsPerSecond = 60;

/** The tolerances of Box2D and Rapier are set for bodies of 0.1 to 10 m. */
export const pxPerMetre = 50;

export function metres([x, y]: [number, number]): [number, number] {
  return [x / pxPerMetre, y / pxPerMetre];
}

interface Vector {
  x: number;
  y: number;
}

export function motionInPixels(at: Vector, velocity: Vector): Motion {
  return [at.x * pxPerMetre, at.y * pxPerMetre, velocity.x * pxPerMetre, velocity.y * pxPerMetre];
}

/** The centres of four slabs as large as the world, one on each side of it. */
export function slabCentres([width, height]: [number, number]): [number, number][] {
  return [
    [-width / 2, height / 2],
    [1.5 * width, height / 2],
    [width / 2, -height / 2],
    [width / 2, 1.5 * height],
  ];
}
