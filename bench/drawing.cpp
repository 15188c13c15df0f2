// What a frame costs the CPU before the graphics driver sees it.

#include <fmt/core.h>

#include <cstring>

#include "carom_engine.hpp"
#include "graphics/native_rasteriser.hpp"
#include "present/presenter.hpp"
#include "session.hpp"

namespace carom::bench {
namespace {

class Drawing final : public Runner {
 public:
  explicit Drawing(const std::string& scene) : engine_(scene) {
    engine_.step();
    Drawing::step();
  }

  void step() override {
    list_.begin(1920, 1080);
    presenter_.draw(list_, engine_.game(), {0, 0, 1920, 1080}, 0.5);
  }

  [[nodiscard]] Frame frame() const { return list_.frame(); }

 private:
  CaromEngine engine_;
  Presenter presenter_{engine_.game()};
  std::unique_ptr<Rasteriser> rasteriser_ = make_native_rasteriser();
  DrawList list_{*rasteriser_};
};

class Copying final : public Runner {
 public:
  explicit Copying(const Frame& frame)
      : from_(frame.discs.size_bytes() + frame.instances.size_bytes(), 1), to_(from_.size()) {}

  void step() override { std::memcpy(to_.data(), from_.data(), from_.size()); }

 private:
  std::vector<char> from_;
  std::vector<char> to_;
};

}  // namespace

void measure_drawing(Session& session) {
  Drawing many("gas-100k");
  Copying copy(many.frame());
  const std::vector<double> times = time_in_turns({&many, &copy}, session.seconds(5));
  session.add_ratio("Drawing 100,000 balls: time against a copy of their instance data", times[0],
                    times[1], Bound::at_most, 2);

  const auto calls = static_cast<double>(many.frame().batches.size());
  const auto calls_for_few = static_cast<double>(Drawing("gas-100").frame().batches.size());
  session.add({"Drawing: more draw calls for 100,000 balls than for 100", calls - calls_for_few,
               Bound::at_most, 0, "", fmt::format("{} and {}", calls, calls_for_few)});
}

}  // namespace carom::bench
