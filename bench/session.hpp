#pragma once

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

/// The mean ms that a step of each runner takes over `seconds`. They take short turns, so that a
/// slow spell of the machine falls on all of them.
std::vector<double> time_in_turns(const std::vector<Runner*>& runners, double seconds,
                                  double (*clock)() = cpu_seconds);

// The rows, each of which adds to the report.
void race_gas(Session& session, const std::string& scene, double seconds);
void race_pile(Session& session);
void race_in_node(Session& session, const std::string& scene, double seconds,
                  const std::vector<std::string>& peers);
void measure_threads(Session& session);
void measure_rain(Session& session);
void measure_scaling(Session& session);
void measure_outliers(Session& session);
void measure_drawing(Session& session);
void measure_video(Session& session);
void measure_find(Session& session);

}  // namespace carom::bench
