#include <chipmunk/chipmunk.h>

#include <cmath>
#include <cstdlib>

#include "engine.hpp"

namespace carom::bench {
namespace {

class Chipmunk final : public Engine {
 public:
  explicit Chipmunk(const State& start) : start_(start), space_(cpSpaceNew()) {
    cpSpaceSetGravity(space_, {0, start.gravity});

    // The fastest of the cell sizes and table sizes tried on the gas.
    cpSpaceUseSpatialHash(space_, 6 * start.balls.front().radius,
                          3 * static_cast<int>(start.balls.size()));
    add_edges();
    for (const Ball& ball : start.balls) {
      const double inertia = cpMomentForCircle(ball.mass, 0, ball.radius, cpvzero);
      cpBody* body = cpSpaceAddBody(space_, cpBodyNew(ball.mass, inertia));
      cpBodySetPosition(body, {ball.at.x, ball.at.y});
      cpBodySetVelocity(body, {ball.velocity.x, ball.velocity.y});
      add(cpCircleShapeNew(body, ball.radius, cpvzero));
      bodies_.push_back(body);
    }
  }

  ~Chipmunk() override {
    cpSpaceFree(space_);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  void step() override { cpSpaceStep(space_, 1.0 / steps_per_second); }

  [[nodiscard]] State state() const override {
    State now = start_;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const cpVect at = cpBodyGetPosition(bodies_[i]);
      const cpVect velocity = cpBodyGetVelocity(bodies_[i]);
      now.balls[i].at = {at.x, at.y};
      now.balls[i].velocity = {velocity.x, velocity.y};
    }
    return now;
  }

 private:
  void add(cpShape* shape) {
    cpShapeSetElasticity(shape, std::sqrt(start_.bounce()));  // those of a pair are multiplied
    shapes_.push_back(cpSpaceAddShape(space_, shape));
  }

  void add_edges() {
    constexpr double depth = 20;  // px
    const auto [width, height] = start_.size;
    for (const cpBB box : {cpBB{-depth, -depth, width + depth, 0},
                           cpBB{-depth, height, width + depth, height + depth},
                           cpBB{-depth, 0, 0, height}, cpBB{width, 0, width + depth, height}}) {
      add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), box, 0));
    }
  }

  State start_;
  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

}  // namespace

std::unique_ptr<Engine> make_chipmunk(const State& start) {
  return std::make_unique<Chipmunk>(start);
}

}  // namespace carom::bench
