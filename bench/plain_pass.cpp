#include "engine.hpp"

namespace carom::bench {
namespace {

class PlainPass final : public Runner {
 public:
  explicit PlainPass(const State& start) : fall_(start.gravity * tick_seconds) {
    for (const Ball& ball : start.balls) {
      x_.push_back(ball.at.x);
      y_.push_back(ball.at.y);
      velocity_x_.push_back(ball.velocity.x);
      velocity_y_.push_back(ball.velocity.y);
    }
  }

  void step() override {
    for (int tick = 0; tick < ticks_per_second / steps_per_second; ++tick) {
      pass(x_.data(), y_.data(), velocity_x_.data(), velocity_y_.data());
    }
  }

 private:
  /// Not inlined, or the compiler would merge a step's passes into one trip through memory.
  [[gnu::noinline]] void pass(double* __restrict x, double* __restrict y,
                              double* __restrict velocity_x, double* __restrict velocity_y) const {
    const double wind = wind_;
    const double fall = fall_;
    for (std::size_t i = 0, count = x_.size(); i < count; ++i) {
      x[i] += (velocity_x[i] += wind) * tick_seconds;
      y[i] += (velocity_y[i] += fall) * tick_seconds;
    }
  }

  double wind_ = 0;  // unknown to the compiler, so that every column is written
  double fall_;
  std::vector<double> x_, y_, velocity_x_, velocity_y_;
};

}  // namespace

std::unique_ptr<Runner> make_plain_pass(const State& start) {
  return std::make_unique<PlainPass>(start);
}

}  // namespace carom::bench
