#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine.hpp"
#include "report.hpp"
#include "system.hpp"

namespace carom::bench {

/// One run of the benchmark: what it was asked, and what it has found so far.
struct Session {
  bool quick = false;
  std::string program;  // the path of `carom`
  std::string scratch;  // an empty folder
  Report report;

  /// Simulated seconds to spend on what takes `in_full` in a full run.
  [[nodiscard]] double seconds(double in_full) const { return quick ? in_full / 10 : in_full; }
  void add(const Target& target) { report.targets.push_back(target); }
  /// Adds the ratio of two times, in ms.
  void add_ratio(const std::string& what, double time, double base, Bound bound, double wanted);
};

struct Timing {
  std::vector<double> milliseconds;  // the mean step of each runner
  double seconds = 0;                // simulated
};

/// Times the runners for `seconds`, or until the first of them falls asleep. They take short turns,
/// so that a slow spell of the machine falls on all of them. `look` is called after each round.
Timing time_in_turns(const std::vector<Runner*>& runners, double seconds,
                     double (*clock)() = cpu_seconds, const std::function<void()>& look = {});

/// A scene in which Carom races other engines.
struct Course {
  enum class Kind : std::uint8_t { gas, pile, drum };

  const char* scene;
  Kind kind;
  double seconds;
  double wanted_ratio;  // of Box2D's time, with its defaults, to Carom's; 0 for no target
};
inline constexpr std::array<Course, 7> courses{{{"gas-10k", Course::Kind::gas, 2.5, 8},
                                                {"gas-100k", Course::Kind::gas, 0.5, 8},
                                                {"dense-10k", Course::Kind::gas, 1, 1.3},
                                                {"pile-10k", Course::Kind::pile, 3, 3.5},
                                                {"sand-10k", Course::Kind::pile, 3, 3.5},
                                                {"drum-2k", Course::Kind::drum, 5, 1.5},
                                                {"bins-2k", Course::Kind::pile, 3, 0}}};

// The rows, each of which adds to the report.
void race(Session& session, const Course& course);
void race_in_node(Session& session, const std::string& scene, double seconds,
                  const std::vector<std::string>& peers);
void measure_wasm(Session& session);
void measure_additions(Session& session);
void measure_ghosts(Session& session);
void measure_outliers(Session& session);
void measure_threads(Session& session);
void measure_scaling(Session& session);
void measure_joints(Session& session);
void measure_cloth(Session& session);
void measure_pullers(Session& session);
void measure_drawing(Session& session);
void measure_video(Session& session);
void measure_find(Session& session);

}  // namespace carom::bench
