import Matter from "matter-js";

import { type Peer, type Start, slabCentres, stepsPerSecond } from "./peer.js";

const { Bodies, Body, Composite, Engine, Resolver, Vector } = Matter;

/** Matter.js counts gravity in px/ms², and velocity in px for each 1/60 s. */
export function makeMatter(start: Start): Promise<Peer> {
  const engine = Engine.create({ gravity: { x: 0, y: start.gravity, scale: 1e-6 } });
  // Slower impacts than this threshold do not bounce. It has no public setting.
  if (start.bounce === 1) Object.assign(Resolver, { _restingThresh: 0.001 });

  const slabs = slabCentres(start.size).map((centre) =>
    Bodies.rectangle(...centre, ...start.size, { isStatic: true }),
  );
  const bodies = start.balls.map(({ at, velocity, radius }) => {
    const body = Bodies.circle(...at, radius, {
      restitution: start.bounce,
      friction: 0,
      frictionAir: 0,
      frictionStatic: 0,
      inertia: Infinity, // its circles are polygons, whose corners would set them spinning
    });
    Body.setVelocity(body, Vector.create(velocity[0] / 60, velocity[1] / 60));
    return body;
  });
  Composite.add(engine.world, [...slabs, ...bodies]);

  return Promise.resolve({
    step: () => {
      Engine.update(engine, 1000 / stepsPerSecond);
    },
    motions: () =>
      bodies.map(({ position, velocity }) => [
        position.x,
        position.y,
        velocity.x * 60,
        velocity.y * 60,
      ]),
  });
}
