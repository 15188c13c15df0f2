#include "media/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>

#include "files/files.hpp"
#include "media/interrupt.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr int pipe_bytes = 1 << 20;  // the most that Linux grants: a frame then takes few turns

[[noreturn]] void cannot_start(int error) {
  if (error != ENOENT) fail_with(error, tr("cannot start ffmpeg"));
  throw std::runtime_error(tr(
      "videos are encoded by ffmpeg, which is not installed (on Debian: sudo apt install ffmpeg); "
      ".png and .wav work without it"));
}

/// Zero, or the error.
int spawn(std::vector<std::string>& arguments, int input, int output, pid_t& process) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  const int error = posix_spawnp(&process, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) {
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    if (arguments[index - 1].starts_with("-c:")) encoders_.push_back(arguments[index]);
  }
  // Without -xerror it exits 0 when the disk fills as it writes a file's last bytes.
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-xerror", "-v", "error", "-y"});
  // In memory, so that it can still say that the disk is full.
  log_.reset(fdopen(memfd_create("ffmpeg.log", MFD_CLOEXEC), "r"));
  std::array<int, 2> ends{};
  if (!log_ || pipe2(ends.data(), O_CLOEXEC) != 0) cannot_start(errno);
  const Stream its_end(fdopen(ends[0], "r"), std::fclose);
  input_.reset(fdopen(ends[1], "w"));
  fcntl(ends[1], F_SETPIPE_SZ, pipe_bytes);
  const int error = spawn(arguments, ends[0], fileno(log_.get()), process_);
  if (error != 0) cannot_start(error);
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Ffmpeg::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    stop_if_interrupted();
    const ssize_t written = ::write(fileno(input_.get()), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      wait();
      fail();
    }
  }
}

void Ffmpeg::finish() {
  if (!wait()) fail();
}

bool Ffmpeg::wait() {
  input_.reset();
  int status = -1;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) stop_if_interrupted();
  process_ = 0;
  stop_if_interrupted();
  return status == 0;
}

void Ffmpeg::fail() {
  std::string said(1000, '\0');
  const ssize_t count = pread(fileno(log_.get()), said.data(), said.size(), 0);
  said.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  said.erase(said.find_last_not_of('\n') + 1);
  if (const auto fault = disk_fault_in(said)) throw Failure(*fault);
  // Without the encoder, it may stop sooner, at an option that only the encoder has.
  const bool lacks_options = said.find("Unrecognized option") != std::string::npos;
  for (const std::string& encoder : encoders_) {
    if (lacks_options || said.find("Unknown encoder '" + encoder) != std::string::npos) {
      throw Failure(
          tr("this ffmpeg was built without the encoder {}; install a full build (on Debian: "
             "sudo apt install ffmpeg), or write another kind of file",
             encoder));
    }
  }
  throw Failure(said.empty() ? tr("ffmpeg stopped without a word") : tr("ffmpeg says: {}", said));
}

}  // namespace carom
