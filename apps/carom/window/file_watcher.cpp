#include "window/file_watcher.hpp"

#include <filesystem>
#include <utility>

#include "base/hash.hpp"

namespace carom {

void FileWatcher::watch(std::vector<std::string> paths) {
  if (paths == paths_) return;
  paths_ = std::move(paths);
  reported_ = seen_ = look();
}

std::uint64_t FileWatcher::look() const {
  Hasher hasher;
  for (const std::string& path : paths_) {
    std::error_code missing;  // then both calls give a value that no file has
    hasher.add(std::filesystem::last_write_time(path, missing).time_since_epoch().count());
    hasher.add(std::filesystem::file_size(path, missing));
  }
  return hasher.digest();
}

bool FileWatcher::changed() {
  const std::uint64_t now = look();
  return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
}

}  // namespace carom
