#ifdef CAROM_BOX2D_VERSION

#include <box2d/box2d.h>

#include "engine.hpp"

namespace carom::bench {
namespace {

constexpr double px_per_metre = 50;  // Box2D's tolerances are set for bodies of 0.1 to 10 m

float metres(double px) { return static_cast<float>(px / px_per_metre); }
b2Vec2 metres(Vec2 px) { return {metres(px.x), metres(px.y)}; }
Vec2 pixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * px_per_metre; }

class Box2d final : public Engine {
 public:
  Box2d(const State& start, Box2dSettings settings) : start_(start), substeps_(settings.substeps) {
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = {0, metres(start.gravity)};
    world.contactHertz = settings.contact_hertz;
    if (start.bounce() == 1) world.restitutionThreshold = 0;
    world_ = b2CreateWorld(&world);
    add_edges();
    for (const Ball& ball : start.balls) add(ball);
  }

  ~Box2d() override { b2DestroyWorld(world_); }

  void step() override { b2World_Step(world_, 1.0F / steps_per_second, substeps_); }

  [[nodiscard]] State state() const override {
    State now = start_;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      now.balls[i].at = pixels(b2Body_GetPosition(bodies_[i]));
      now.balls[i].velocity = pixels(b2Body_GetLinearVelocity(bodies_[i]));
    }
    return now;
  }

 private:
  [[nodiscard]] b2ShapeDef surface() const {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = static_cast<float>(start_.bounce());
    return shape;
  }

  void add(const Ball& ball) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = metres(ball.at);
    body.linearVelocity = metres(ball.velocity);
    bodies_.push_back(b2CreateBody(world_, &body));
    const b2ShapeDef shape = surface();  // of one density, so mass goes as radius² here too
    const b2Circle circle{{0, 0}, metres(ball.radius)};
    b2CreateCircleShape(bodies_.back(), &shape, &circle);
  }

  /// Four slabs as large as the world, one on each side of it.
  void add_edges() {
    const Vec2 size = start_.size;
    const b2ShapeDef shape = surface();
    const b2Polygon slab = b2MakeBox(metres(size.x / 2), metres(size.y / 2));
    for (const Vec2 off : {Vec2{size.x, 0}, Vec2{-size.x, 0}, Vec2{0, size.y}, Vec2{0, -size.y}}) {
      b2BodyDef body = b2DefaultBodyDef();
      body.position = metres(size / 2 + off);
      b2CreatePolygonShape(b2CreateBody(world_, &body), &shape, &slab);
    }
  }

  State start_;
  int substeps_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const State& start, Box2dSettings settings) {
  return std::make_unique<Box2d>(start, settings);
}

}  // namespace carom::bench

#endif
