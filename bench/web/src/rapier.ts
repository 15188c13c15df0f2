import { ColliderDesc, RigidBodyDesc, World, init } from "@dimforge/rapier2d-compat";

import {
  type Peer,
  type Start,
  metres,
  motionInPixels,
  pxPerMetre,
  slabCentres,
  stepsPerSecond,
} from "./peer.js";

export async function makeRapier(start: Start): Promise<Peer> {
  await init();
  const world = new World({ x: 0, y: start.gravity / pxPerMetre });
  world.timestep = 1 / stepsPerSecond;
  const smooth = (shape: ColliderDesc): ColliderDesc =>
    shape.setFriction(0).setRestitution(start.bounce);

  const [width, height] = metres(start.size);
  for (const centre of slabCentres([width, height])) {
    world.createCollider(
      smooth(ColliderDesc.cuboid(width / 2, height / 2)).setTranslation(...centre),
    );
  }
  const bodies = start.balls.map((ball) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(...metres(ball.at))
        .setLinvel(...metres(ball.velocity)),
    );
    world.createCollider(smooth(ColliderDesc.ball(ball.radius / pxPerMetre)), body);
    return body;
  });

  return {
    step: () => {
      world.step();
    },
    motions: () => bodies.map((body) => motionInPixels(body.translation(), body.linvel())),
  };
}
