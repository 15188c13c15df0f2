#include "media/seed_search.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <stop_token>
#include <thread>

#include "media/progress.hpp"

namespace carom {
namespace {

struct Verdict {
  std::uint64_t SeedTally::* kind = &SeedTally::late;
  std::optional<Game> found{};
  std::exception_ptr error{};
};

Verdict judge(const Script& script, const SeedSearch& search, std::uint64_t seed,
              const std::stop_token& stop) {
  GameOptions options = script.options;
  options.seed = seed;
  options.threads = 1;
  Playthrough play(script, options);
  // The margins keep an end that is exactly on a bound, whichever way the bound was rounded.
  const auto last_tick = static_cast<std::int64_t>(search.ends.high * ticks_per_second + 1e-6);
  while (!stop.stop_requested() && play.tick_towards(last_tick)) {
  }
  const Game& game = play.game();
  if (!play.ended()) return {&SeedTally::late};
  if (game.time() < search.ends.low - 1e-9) return {&SeedTally::early};
  if (!game.holds(search.condition)) return {&SeedTally::unmet};
  return {&SeedTally::found, game};
}

/// Threads that take seeds in turn. Their verdicts wait here to be taken in order.
class Judges {
 public:
  Judges(const Script& script, const SeedSearch& search)
      : script_(script), search_(search), next_seed_(search.first_seed) {
    const unsigned count = search.threads > 0 ? static_cast<unsigned>(search.threads)
                                              : std::max(1U, std::thread::hardware_concurrency());
    threads_.reserve(count);
    for (unsigned i = 0; i < count; ++i) {
      threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }
  Judges(const Judges&) = delete;
  Judges& operator=(const Judges&) = delete;
  ~Judges() {
    for (std::jthread& thread : threads_) thread.request_stop();
  }

  Verdict take(std::uint64_t seed) {
    std::unique_lock lock(mutex_);
    judged_.wait(lock, [&] { return verdicts_.contains(seed); });
    return std::move(verdicts_.extract(seed).mapped());
  }

 private:
  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!all_taken_ && !stop.stop_requested()) {
      const std::uint64_t seed = next_seed_++;
      all_taken_ = seed == search_.last_seed;
      lock.unlock();
      Verdict verdict;
      try {
        verdict = judge(script_, search_, seed, stop);
      } catch (...) {
        verdict.error = std::current_exception();
      }
      lock.lock();
      verdicts_.emplace(seed, std::move(verdict));
      judged_.notify_one();
    }
  }

  const Script& script_;
  const SeedSearch& search_;
  std::mutex mutex_;
  std::condition_variable judged_;
  std::uint64_t next_seed_;
  bool all_taken_ = false;
  std::map<std::uint64_t, Verdict> verdicts_;
  std::vector<std::jthread> threads_;  // last, so that they end before what they use
};

}  // namespace

SeedTally search_seeds(const Script& script, const SeedSearch& search,
                       const std::function<void(std::uint64_t, const Game&)>& report) {
  Judges judges(script, search);
  Progress progress("Searching");
  SeedTally tally;
  const double seeds = static_cast<double>(search.last_seed - search.first_seed) + 1;
  for (std::uint64_t seed = search.first_seed;; ++seed) {
    const Verdict verdict = judges.take(seed);
    if (verdict.error) std::rethrow_exception(verdict.error);
    ++(tally.*verdict.kind);
    if (verdict.found) {
      progress.erase();
      report(seed, *verdict.found);
    }
    if (tally.found == search.wanted || seed == search.last_seed) return tally;
    // It ends with the last seed or the last find, whichever looks nearer.
    progress.show(std::max(static_cast<double>(seed - search.first_seed + 1) / seeds,
                           static_cast<double>(tally.found) / static_cast<double>(search.wanted)),
                  1);
  }
}

}  // namespace carom
