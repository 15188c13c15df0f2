// Carom against itself: more threads, more things, and awkward additions.

#include <fmt/core.h>

#include "carom_engine.hpp"
#include "physics/oracle/allocations.hpp"
#include "session.hpp"

namespace carom::bench {
namespace {

/// The wall-clock ms of a step on one thread and on two.
std::vector<double> time_threads(const std::string& scene, double seconds) {
  CaromEngine one(scene, 1);
  CaromEngine two(scene, 2);
  std::vector<double> times = time_in_turns({&one, &two}, seconds, wall_seconds);
  if (one.game().hash() != two.game().hash()) {
    throw std::runtime_error(scene + " has different hashes on one thread and on two");
  }
  return times;
}

double bytes_in_use(const std::string& scene) {
  const double before = heap_bytes();
  CaromEngine engine(scene);
  time_in_turns({&engine}, 0.25);
  return heap_bytes() - before;
}

void measure_tenfold(Session& session, const std::string& what, const std::string& small,
                     const std::string& large) {
  CaromEngine few(small);
  CaromEngine many(large);
  const std::vector<double> times = time_in_turns({&many, &few}, session.seconds(2.5));
  session.add_ratio("Ten times the " + what + ": time", times[0], times[1], Bound::at_most, 15);
  const double more = bytes_in_use(large);
  const double less = bytes_in_use(small);
  session.add({"Ten times the " + what + ": memory", more / less, Bound::at_most, 11, "×",
               figure(more / 1e6) + " / " + figure(less / 1e6) + " MB"});
}

}  // namespace

void measure_threads(Session& session) {
  for (const auto& [scene, seconds] : {std::pair{"gas-100k", 2.5}, {"pile-10k", 10}}) {
    const std::vector<double> times = time_threads(scene, session.seconds(seconds));
    session.add_ratio(fmt::format("{}: speed of two threads against one", scene), times[0],
                      times[1], Bound::at_least, 1.5);
  }
  const std::vector<double> times = time_threads("gas-100", session.seconds(600));
  session.add_ratio("gas-100: time of two threads against one", times[1], times[0], Bound::at_most,
                    1.05);
}

void measure_rain(Session& session) {
  CaromEngine carom("rain-1m");
  const std::unique_ptr<Runner> plain = make_plain_pass(carom.state());
  const std::vector<double> times = time_in_turns({&carom, plain.get()}, session.seconds(2));
  session.add_ratio("rain-1m: time against a plain vectorised pass", times[0], times[1],
                    Bound::at_most, 3);
}

void measure_scaling(Session& session) {
  measure_tenfold(session, "balls", "gas-10k", "gas-100k");
  measure_tenfold(session, "walls", "pegs-1k", "pegs-10k");

  CaromEngine gas("gas-10k");
  const auto balls = static_cast<double>(gas.game().world().ball_count());
  session.add(
      {"gas-10k: memory for a ball", bytes_in_use("gas-10k") / balls, Bound::at_most, 500, " B"});
  time_in_turns({&gas}, 2.5);
  const std::size_t before = oracle::allocations();
  for (int step = 0; step < steps_per_second; ++step) gas.step();
  const auto made = static_cast<double>(oracle::allocations() - before);
  session.add({"gas-10k: allocations in a steady second", made, Bound::at_most, 0, ""});
}

void measure_outliers(Session& session) {
  CaromEngine plain("gas-10k");
  CaromEngine bullet("gas-10k-bullet");
  CaromEngine giant("gas-10k-giant");
  CaromEngine rule("gas-10k-rule");
  const std::vector<double> times =
      time_in_turns({&plain, &bullet, &giant, &rule}, session.seconds(2.5));
  const auto add = [&](const std::string& what, double time) {
    session.add_ratio("gas-10k: time with " + what, time, times[0], Bound::at_most, 2);
  };
  add("a ball of mass 0.01 at 100,000 px/s", times[1]);
  add("a ball of radius 200", times[2]);
  add("a rule on `ball hits ball`", times[3]);
}

}  // namespace carom::bench
