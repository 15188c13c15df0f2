#include "files/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

/// The C library's words follow only a locale that is installed, and never `--lang`.
class TranslatedErrors : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "carom"; }
  [[nodiscard]] std::string message(int error) const override {
    if (error == ENOENT) return tr("No such file or directory");
    if (error == EISDIR) return tr("Is a directory");
    if (error == ENOTDIR) return tr("Not a directory");
    if (error == EACCES || error == EPERM) return tr("Permission denied");
    if (error == EROFS) return tr("Read-only file system");
    if (error == ENOSPC) return tr("No space left on device");
    if (error == EDQUOT) return tr("Disk quota exceeded");
    if (error == EFBIG) return tr("File too large");
    if (error == EIO) return tr("Input/output error");
    if (error == ENAMETOOLONG) return tr("File name too long");
    return std::generic_category().message(error);
  }
};

const TranslatedErrors translated_errors;

}  // namespace

void fail_with(int error, const std::string& what) {
  throw std::system_error(error, translated_errors, what);
}

void fail_to_write(const std::string& path, int error) {
  fail_with(error, tr("cannot write {}", quote(path)));
}

std::optional<std::string> disk_fault_in(std::string_view report) {
  for (const int error : {ENOSPC, EDQUOT, EFBIG, EIO}) {
    if (report.find(std::generic_category().message(error)) != std::string_view::npos)
      return translated_errors.message(error);
  }
  return std::nullopt;
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const auto fail = [&] {
    const std::string cause = translated_errors.message(errno);
    throw BadInput(tr("cannot read {}: {}", quote(path), cause));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) fail();
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > max_bytes) {
      throw BadInput(tr("{} is past the size limit of {} MiB", quote(path), max_bytes >> 20U));
    }
  }
  if (std::ferror(file.get()) != 0) fail();
  return bytes;
}

PendingFile::PendingFile(const std::string& path) : path_(path) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) fail_to_write(path, EISDIR);
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe cannot be replaced, only written to.
    temporary_path_ = fs::absolute(path);
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to_write(path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to_write(path);
  // Through a symbolic link, it is the file that is replaced and not the link.
  target_ = exists ? fs::canonical(path) : fs::absolute(path);
  hidden_ = fs::path(target_).replace_filename(
      fmt::format(".carom-{}-{:08x}.part", getpid(), std::random_device()()));
  const mode_t mode = exists ? old.st_mode & 0777U : 0666U;
  descriptor_ =
      open(fs::path(target_).parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  named_ = descriptor_ < 0 && errno == EOPNOTSUPP;
  if (named_) descriptor_ = open(hidden_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor_ < 0) fail_to_write(path);
  temporary_path_ = fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (named_) unlink(hidden_.c_str());
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to_write(path_);
    if (written > 0) bytes.remove_prefix(written);
  }
}

bool PendingFile::empty() const { return !target_.empty() && fs::is_empty(temporary_path_); }

void PendingFile::commit() {
  if (target_.empty()) return;
  if (fsync(descriptor_) != 0) fail_to_write(path_);
  // A link cannot replace a file, but a renaming can.
  named_ = named_ || linkat(AT_FDCWD, temporary_path_.c_str(), AT_FDCWD, hidden_.c_str(),
                            AT_SYMLINK_FOLLOW) == 0;
  if (!named_ || std::rename(hidden_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
  named_ = false;
  target_.clear();
}

fs::path numbered(fs::path path, int number) {
  if (number == 1) return path;
  return path.replace_filename(
      fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
}

void write_file(const std::string& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

}  // namespace carom
