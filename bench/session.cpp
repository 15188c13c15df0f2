#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::bench {

void Session::add_ratio(const std::string& what, double time, double base, Bound bound,
                        double wanted) {
  add({what, time / base, bound, wanted, "×", figure(time) + " / " + figure(base) + " ms"});
}

std::vector<double> time_in_turns(const std::vector<Runner*>& runners, double seconds,
                                  double (*clock)()) {
  // Long enough that refilling the caches is a small part of a turn.
  constexpr int steps_in_a_turn = 15;
  const int steps = static_cast<int>(std::lround(seconds * steps_per_second));
  std::vector<double> milliseconds(runners.size());
  for (int done = 0; done < steps; done += steps_in_a_turn) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      const double began = clock();
      for (int step = std::min(steps_in_a_turn, steps - done); step > 0; --step) runners[i]->step();
      milliseconds[i] += 1000 * (clock() - began) / steps;
    }
  }
  return milliseconds;
}

}  // namespace carom::bench
