#pragma once

#include <cstddef>
#include <memory>

namespace carom::physics {

/// Runs numbered jobs on several threads. How work is cut into jobs never depends on the number of
/// threads, and no job reads what another writes, so the result does not either.
class Workers {
 public:
  /// 0 is one thread for each core. No thread starts until there is a use for it.
  explicit Workers(int threads) : threads_(threads) {}
  Workers(const Workers& other) : threads_(other.threads_) {}
  Workers& operator=(const Workers&) = delete;
  ~Workers() = default;

  template <typename Job>
  void run(std::size_t count, const Job& job) const {
    if (count <= 1 || threads_ == 1) {
      for (std::size_t i = 0; i < count; ++i) job(i);
      return;
    }
    share(count, &job, [](const void* it, std::size_t i) { (*static_cast<const Job*>(it))(i); });
  }

 private:
  struct Pool;
  void share(std::size_t count, const void* job, void (*call)(const void*, std::size_t)) const;

  int threads_;
  mutable std::shared_ptr<Pool> pool_;
};

}  // namespace carom::physics
