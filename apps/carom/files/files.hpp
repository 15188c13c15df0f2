#pragma once

// Reading and writing whole files.

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// Throws `std::system_error` for a value of `errno`, whose usual ones are told in the user's
/// language.
[[noreturn]] void fail_with(int error, const std::string& what);
[[noreturn]] void fail_to_write(const std::string& path, int error = errno);
/// The full or failing disk that a library's `report` tells of, in the user's language.
std::optional<std::string> disk_fault_in(std::string_view report);

/// Throws `BadInput` if the file cannot be read or is larger than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// A file that appears whole or not at all: it has no name until `commit`, so not even a killed
/// program leaves anything behind. A file system that cannot do that, such as FAT, gives it a
/// hidden one. Failures throw `std::system_error`.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Absolute, for another program to write to.
  [[nodiscard]] const std::string& temporary_path() const { return temporary_path_; }
  void append(std::string_view bytes);
  /// Whether nothing has been written. A device or a pipe cannot tell, and is never empty.
  [[nodiscard]] bool empty() const;
  void commit();

 private:
  std::string path_;    // as it was given
  std::string target_;  // empty when there is nothing left to rename
  std::string hidden_;  // beside `target_`, on the way to which it takes this name
  bool named_ = false;  // it has that name now
  std::string temporary_path_;
  int descriptor_ = -1;
};

/// `NAME.EXT` for the number 1, then `NAME-2.EXT` and so on.
std::filesystem::path numbered(std::filesystem::path path, int number);

/// Through a `PendingFile`.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace carom
