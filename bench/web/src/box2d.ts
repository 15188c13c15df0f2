import loadBox2d from "box2d3-wasm";

import {
  type Peer,
  type Start,
  metres,
  motionInPixels,
  pxPerMetre,
  slabCentres,
  stepsPerSecond,
} from "./peer.js";

const substeps = 4;

export async function makeBox2d(start: Start): Promise<Peer> {
  const b2 = await loadBox2d({ pthreadCount: 0 });
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(...metres([0, start.gravity]));
  if (start.bounce === 1) settings.restitutionThreshold = 0;
  const world = b2.b2CreateWorld(settings);

  const surface = b2.b2DefaultShapeDef();
  surface.material.friction = 0;
  surface.material.restitution = start.bounce;

  const body = b2.b2DefaultBodyDef();
  const [width, height] = metres(start.size);
  for (const centre of slabCentres([width, height])) {
    body.position.Set(...centre);
    const slab = b2.b2MakeBox(width / 2, height / 2);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, body), surface, slab);
  }

  body.type = b2.b2BodyType.b2_dynamicBody;
  const circle = new b2.b2Circle();
  circle.center.Set(0, 0);
  const bodies = start.balls.map((ball) => {
    body.position.Set(...metres(ball.at));
    body.linearVelocity.Set(...metres(ball.velocity));
    circle.radius = ball.radius / pxPerMetre;
    const id = b2.b2CreateBody(world, body);
    b2.b2CreateCircleShape(id, surface, circle);
    return id;
  });

  return {
    step: () => {
      b2.b2World_Step(world, 1 / stepsPerSecond, substeps);
    },
    motions: () =>
      bodies.map((id) =>
        motionInPixels(b2.b2Body_GetPosition(id), b2.b2Body_GetLinearVelocity(id)),
      ),
  };
}
