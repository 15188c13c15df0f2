#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace carom::physics {

/// A run of places in a list: most often of balls, by row.
struct Rows {
  std::uint32_t first = 0, last = 0;

  [[nodiscard]] std::uint32_t size() const { return last - first; }

  /// One of `parts` even parts of a list of `count`.
  static Rows part(std::uint64_t number, std::size_t parts, std::size_t count) {
    return {static_cast<std::uint32_t>(number * count / parts),
            static_cast<std::uint32_t>((number + 1) * count / parts)};
  }
};

/// Runs numbered jobs on several threads. How work is cut into jobs never depends on the number of
/// threads, and no job reads what another writes, so the result does not either.
class Workers {
 public:
#ifdef CAROM_ONE_THREAD
  static constexpr bool can_share = false;
#else
  static constexpr bool can_share = true;
#endif

  /// 0 is one thread for each core. No thread starts until there is a use for it.
  explicit Workers(int threads) : threads_(threads) {}

  [[nodiscard]] int threads() const { return threads_; }
  /// How many jobs may run at once.
  [[nodiscard]] std::size_t count() const;

  template <typename Job>
  void run(std::size_t count, const Job& job) const {
    if (count <= 1 || threads_ == 1) {
      for (std::size_t i = 0; i < count; ++i) job(i);
      return;
    }
    share(count, &job, [](const void* it, std::size_t i) { (*static_cast<const Job*>(it))(i); });
  }

  /// How many jobs a pass over `count` items is cut into: one, unless it would repay waking a
  /// thread.
  static std::size_t jobs_for(std::size_t count) {
    return count < 8192 ? 1 : (count / 8192 + 1) / 2 * 4;
  }

  /// Calls `job(number, rows)` for each part of a list.
  template <typename Job>
  void run_over(std::size_t count, const Job& job) const {
    const std::size_t jobs = jobs_for(count);
    run(jobs, [&](std::size_t i) { job(i, Rows::part(i, jobs, count)); });
  }

 private:
  struct Pool;
  void share(std::size_t count, const void* job, void (*call)(const void*, std::size_t)) const;

  int threads_;
  mutable std::shared_ptr<Pool> pool_;
};

}  // namespace carom::physics
