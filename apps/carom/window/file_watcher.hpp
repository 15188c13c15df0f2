#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace carom {

/// Notices saves by looking at paths, so that it follows an editor which saves by renaming.
class FileWatcher {
 public:
  /// The same paths again keep a change that has not been reported yet.
  void watch(std::vector<std::string> paths);

  /// Call a few times a second. True once for a change, when the files have then stood still
  /// since the last call: a save in progress is never read.
  bool changed();

 private:
  [[nodiscard]] std::uint64_t look() const;

  std::vector<std::string> paths_;
  std::uint64_t reported_ = look();
  std::uint64_t seen_ = reported_;
};

}  // namespace carom
