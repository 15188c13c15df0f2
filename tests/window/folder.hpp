#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "files/files.hpp"

namespace carom {

/// A folder of one test's own.
class Folder {
 public:
  Folder() {
    if (mkdtemp(path_.data()) == nullptr) ADD_FAILURE() << "cannot make " << path_;
    path_ += '/';
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  /// It ends with a slash.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool has(const std::string& name) const {
    return access((path_ + name).c_str(), F_OK) == 0;
  }
  /// Empty if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const {
    return has(name) ? read_file(path_ + name, 1U << 30U) : "";
  }
  /// By renaming, as many editors do.
  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(path_ + name).parent_path());
    write_file(path_ + name, text);
  }

 private:
  std::string path_ = testing::TempDir() + "carom-XXXXXX";
};

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace carom
