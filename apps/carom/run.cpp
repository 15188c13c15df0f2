#include <fmt/core.h>

#include <chrono>

#include "command.hpp"
#include "csv.hpp"
#include "game/report.hpp"
#include "job.hpp"
#include "media/interrupt.hpp"
#include "media/progress.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr double default_every = 0.1;  // seconds

std::int64_t ticks_to_run(const Job& job) {
  if (job.options.seconds) return ticks_in(*job.options.seconds);
  if (job.script.end) return *job.script.end;
  if (can_end(*job.script.scene)) return ticks_in(patience_seconds);
  throw Refusal::usage(
      tr("{} never ends, so say how long to run it: --seconds 10", job.source.name));
}

/// Gives the mean milliseconds that a tick took.
double play_out(Playthrough& play, std::int64_t ticks, CsvLog* log) {
  using Clock = std::chrono::steady_clock;
  Progress progress(Message("Running"));
  std::chrono::duration<double, std::milli> spent{};
  for (Clock::time_point start = Clock::now(); play.tick_towards(ticks); start = Clock::now()) {
    spent += Clock::now() - start;
    if (log != nullptr) log->observe(play.game());
    progress.show(static_cast<double>(play.game().ticks()), static_cast<double>(ticks));
  }
  return play.game().ticks() == 0 ? 0 : spent.count() / static_cast<double>(play.game().ticks());
}

void print_summary(const Game& game, Language language) {
  const bool ended = game.outcome() != Outcome::none;
  fmt::print("time     {:.3f} s\n", game.time());
  fmt::print("outcome  {}\n", ended ? describe_outcome(game, language) : "none");
  for (std::size_t i = 0; i < game.variables().size(); ++i) {
    fmt::print("var      {} = {}\n", game.scene().variables[i].name, game.variables()[i]);
  }
  fmt::print("balls    {}\nhash     {:016x}\n", game.world().ball_count(), game.hash());
}

void run(const Job& job) {
  const Options& options = job.options;
  if (options.every && !options.output) throw Refusal::usage(tr("--every needs --csv FILE"));
  const Language language = language_of(options);
  const std::int64_t ticks = ticks_to_run(job);
  GameOptions game_options = job.script.options;
  game_options.report_all_hits = options.output.has_value();
  Playthrough play(job.script, game_options);

  std::optional<CsvLog> log;
  if (options.output) {
    defer_interrupts();
    log.emplace(*options.output, options.every.value_or(default_every), language);
    log->observe(play.game());
  }
  const double step_ms = play_out(play, ticks, log ? &*log : nullptr);
  if (log) log->finish(play.game());

  if (!options.seconds && !job.script.end && !play.ended()) {
    say(tr("the game has not ended after {} s; --seconds runs it further", patience_seconds));
  }
  say_limits(play.game(), language);
  if (options.json) {
    fmt::print("{}\n", report_json(play.game(), step_ms, language));
  } else {
    print_summary(play.game(), language);
  }
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .operand = "SCENE",
      .summary = Message("Plays a scene with no window, and prints how it stands"),
      .flags = with_shared_flags({
          {"--seconds", "T", Message("How long to run, unless the game ends first [to its end]"),
           store_seconds<&Options::seconds>},
          {"--json", "", Message("Prints every thing's state, as JSON"),
           store_switch<&Options::json>},
          {"--csv", "FILE", Message("Writes the balls' states and hits, for a spreadsheet"),
           store_output},
          {"--every", "T", Message("Seconds between states in the CSV file; 0 is every tick [0.1]"),
           store_seconds<&Options::every>},
          window_flag,
      }),
      .examples = {"carom run gravity --seconds 2 --json", "carom run pong --autoplay --seed 7",
                   "carom run collide --seconds 3 --csv collide.csv --every 0.05"},
      .run = [](const Options& options) { with_job(options, run); }};
}

}  // namespace carom
