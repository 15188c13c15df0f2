// What one more thing costs a scene.

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "carom_engine.hpp"
#include "session.hpp"

namespace carom::bench {
namespace {

constexpr double most_cost = 1.3;

/// The ms of a step of the plain scene, and then of the scene with each addition.
std::vector<double> time_with(const std::string& scene, const std::vector<std::string>& additions,
                              double seconds) {
  std::deque<CaromEngine> engines;
  std::vector<Runner*> runners{&engines.emplace_back(scene)};
  for (const std::string& addition : additions) {
    runners.push_back(&engines.emplace_back(scene, addition));
  }
  return time_in_turns(runners, seconds).milliseconds;
}

void add_each(Session& session, const std::string& scene, const std::vector<std::string>& additions,
              double seconds) {
  const std::vector<double> times = time_with(scene, additions, session.seconds(seconds));
  for (std::size_t i = 0; i < additions.size(); ++i) {
    session.add_ratio(fmt::format("{}: time with a {}", scene, additions[i]), times[i + 1],
                      times[0], Bound::at_most, most_cost);
  }
}

}  // namespace

void measure_additions(Session& session) {
  const std::vector<std::string> additions{"peg",  "decoration", "spinner", "free-wall", "tie",
                                           "drag", "puller",     "rule",    "zone"};
  Table table{{"Time with one more"}};
  table[0].insert(table[0].end(), additions.begin(), additions.end());
  for (const Course& course : courses) {
    const std::vector<double> times =
        time_with(course.scene, additions, session.seconds(course.seconds / 2));
    auto& row = table.emplace_back(1, course.scene);
    for (std::size_t i = 1; i < times.size(); ++i) row.push_back(figure(times[i] / times[0]) + "×");
    const auto worst = std::max_element(times.begin() + 1, times.end());
    session.add_ratio(fmt::format("{}: time with the costliest addition, {}", course.scene,
                                  additions[worst - times.begin() - 1]),
                      *worst, times[0], Bound::at_most, most_cost);
  }
  session.report.others.push_back(table);
}

void measure_ghosts(Session& session) {
  add_each(session, "ghosts-200k",
           {"peg", "decoration", "slope", "marble", "puller", "zone", "threshold"}, 1);
}

void measure_outliers(Session& session) {
  add_each(session, "gas-10k", {"bullet", "giant", "slope", "touch-rule", "threshold"}, 2.5);
}

}  // namespace carom::bench
