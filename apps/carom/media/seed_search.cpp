#include "media/seed_search.hpp"

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>

#include "media/progress.hpp"
#include "replay/seed_trial.hpp"

namespace carom {
namespace {

/// Games that may be played while an earlier, longer one has yet to end.
constexpr std::size_t lead_per_thread = 16;

struct PlayedSeed {
  std::uint64_t seed = 0;
  SeedTrial::Verdict verdict = SeedTrial::Verdict::late;
  std::optional<Game> found{};
  std::exception_ptr error{};
};

/// In the order of `SeedTrial::Verdict`.
constexpr std::array tallies{&SeedTally::found, &SeedTally::early, &SeedTally::late,
                             &SeedTally::unmet};

}  // namespace

SeedTally search_seeds(const Script& script, const SeedSearch& search,
                       const std::function<void(std::uint64_t, const Game&)>& report) {
  Progress progress(Message("Searching"));
  SeedTally tally;
  std::atomic<bool> done = false;
  std::uint64_t next_seed = search.first_seed;
  bool all_dealt = false;
  std::exception_ptr error;  // thrown at the end, since oneTBB leaks what is thrown through it

  const auto deal = [&](tbb::flow_control& flow) {
    if (all_dealt || done) flow.stop();
    all_dealt = next_seed == search.last_seed;
    return next_seed++;
  };
  // An error waits its turn too: a search that is over before that seed never sees it.
  const auto play = [&](std::uint64_t seed) {
    try {
      auto [verdict, game] =
          try_seed(script, {search.ends, search.condition}, seed, [&] { return !done; });
      if (verdict != SeedTrial::Verdict::fits) return PlayedSeed{seed, verdict};
      return PlayedSeed{seed, verdict, std::move(game)};
    } catch (...) {
      return PlayedSeed{.error = std::current_exception()};
    }
  };
  const auto count = [&](const PlayedSeed& played) {
    if (done) return;
    if (played.error) {
      error = played.error;
      done = true;
      return;
    }
    ++(tally.*tallies.at(static_cast<std::size_t>(played.verdict)));
    if (played.found) {
      progress.erase();
      report(played.seed, *played.found);
    }
    done = tally.found == search.wanted;
    // It ends with the last seed or the last find, whichever looks nearer.
    const double tried = static_cast<double>(played.seed - search.first_seed) + 1;
    const double seeds = static_cast<double>(search.last_seed - search.first_seed) + 1;
    const double found = static_cast<double>(tally.found) / static_cast<double>(search.wanted);
    progress.show(std::max(tried / seeds, found), 1);
  };

  const int cores = tbb::info::default_concurrency();
  const int threads = search.threads > 0 ? std::min(search.threads, cores) : cores;
  tbb::task_arena(threads).execute([&] {
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(lead_per_thread * threads,
                           tbb::make_filter<void, std::uint64_t>(Mode::serial_in_order, deal) &
                               tbb::make_filter<std::uint64_t, PlayedSeed>(Mode::parallel, play) &
                               tbb::make_filter<PlayedSeed, void>(Mode::serial_in_order, count));
  });
  if (error) std::rethrow_exception(error);
  return tally;
}

}  // namespace carom
