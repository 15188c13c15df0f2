#pragma once

// A display of the test's own, and programs on it.

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <functional>
#include <memory>
#include <sstream>
#include <thread>
#include <vector>

#include "window/folder.hpp"

namespace carom {

using Words = std::vector<std::string>;

/// Asks until the answer is yes, or for far longer than even a loaded machine needs.
inline bool eventually(const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(40));
  }
  return true;
}

/// Runs in `folder`, with all its output in the file `log`. It never outlives the test.
class Process {
 public:
  Process(const Folder& folder, Words command, std::string log)
      : folder_(folder), log_(std::move(log)) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    const int output =
        open((folder.path() + log_).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(output, STDOUT_FILENO);
      dup2(output, STDERR_FILENO);
      if (chdir(folder.path().c_str()) == 0) execvp(arguments[0], arguments.data());
      _exit(127);
    }
    close(output);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(SIGTERM); }

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string output() const { return folder_.read(log_); }
  bool running() {
    if (id_ > 0 && waitpid(id_, &status_, WNOHANG) == id_) id_ = 0;
    return id_ > 0;
  }
  /// Its exit code, or -1 if a signal killed it.
  int wait() {
    if (id_ > 0) waitpid(std::exchange(id_, 0), &status_, 0);
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
  }
  int stop(int signal) {
    if (id_ > 0) kill(id_, signal);
    return wait();
  }
  /// On all its threads, in the kernel's ticks of 10 ms.
  [[nodiscard]] long cpu_time() const {
    std::istringstream fields(read_file("/proc/" + std::to_string(id_) + "/stat", 4096));
    std::string skipped;
    for (int field = 1; field < 14; ++field) fields >> skipped;
    long user = 0;
    long system = 0;
    fields >> user >> system;
    return user + system;
  }

 private:
  const Folder& folder_;
  std::string log_;
  pid_t id_ = 0;
  int status_ = 0;
};

/// Xvfb, with no window manager and no key repeat, and a home folder that nothing else shares.
class Desktop {
 public:
  explicit Desktop(const std::string& size = "640x480")
      : server_(folder,
                {"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-fbdir", ".", "-noreset",
                 "-r", "-nolisten", "tcp"},
                "xvfb.log") {
    // Among any warnings, a line that is only a number.
    eventually([&] {
      std::istringstream lines(server_.output());
      for (std::string line; std::getline(lines, line) && !lines.eof();) {
        if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos)
          display_ = line;
      }
      return !display_.empty() || !server_.running();
    });
    EXPECT_FALSE(display_.empty()) << "Xvfb did not start: " << server_.output();
  }

  /// `command` may begin with NAME=VALUE words.
  std::unique_ptr<Process> start(const Words& command) {
    Words whole{"env",
                "-u",
                "WAYLAND_DISPLAY",
                "-u",
                "LANGUAGE",
                "-u",
                "SDL_VIDEODRIVER",
                "DISPLAY=:" + display_,
                "HOME=" + folder.path(),
                "XDG_DATA_HOME=" + folder.path() + "data",
                "XDG_RUNTIME_DIR=" + folder.path(),
                "XDG_CACHE_HOME=" + testing::TempDir() + "carom-test-cache",
                "LC_ALL=C.UTF-8",
                "SDL_AUDIODRIVER=dummy",
                "LP_NUM_THREADS=0"};
    whole.insert(whole.end(), command.begin(), command.end());
    return std::make_unique<Process>(folder, whole, std::to_string(++started_) + ".log");
  }

  /// Runs to the end, and gives the output without its last line break.
  std::string run(const Words& command) {
    const auto process = start(command);
    process->wait();
    std::string output = process->output();
    if (output.ends_with('\n')) output.pop_back();
    return output;
  }

  /// 0xRRGGBB, from the screen's memory, which Xvfb keeps as an XWD file.
  [[nodiscard]] std::uint32_t pixel(std::size_t x, std::size_t y) const {
    const std::string dump = folder.read("Xvfb_screen0");
    const auto word = [&](std::size_t offset) {
      std::uint32_t value = 0;
      std::memcpy(&value, &dump.at(offset), sizeof value);
      return value;
    };
    const std::size_t first =
        ntohl(word(0)) + 12 * ntohl(word(76));  // the header, then the palette
    return word(first + y * ntohl(word(48)) + 4 * x) & 0xffffffU;
  }

  Folder folder;

 private:
  Process server_;
  std::string display_;
  int started_ = 0;
};

/// The real program in its window, which has the keyboard.
class Window {
 public:
  Window(Desktop& desktop, const Words& arguments, Words environment = {}) : desktop_(desktop) {
    environment.emplace_back(CAROM_PROGRAM_PATH);
    environment.insert(environment.end(), arguments.begin(), arguments.end());
    program = desktop.start(environment);
    const std::string process = std::to_string(program->id());
    eventually([&] {
      id_ = desktop.run(
          {"xdotool", "search", "--onlyvisible", "--all", "--pid", process, "--class", "carom"});
      return (!id_.empty() && id_.find_first_not_of("0123456789") == std::string::npos) ||
             !program->running();
    });
    focus();
  }

  std::string xdotool(const std::string& command, Words arguments = {}) {
    arguments.insert(arguments.begin(), {"xdotool", command, id_});
    return desktop_.run(arguments);
  }
  void focus() { xdotool("windowfocus"); }
  /// Through the X server's own keyboard, as a person's would come.
  void press(Words keys) {
    keys.insert(keys.begin(), {"xdotool", "key"});
    desktop_.run(keys);
  }
  void click(int x, int y) {
    desktop_.run({"xdotool", "mousemove", "--window", id_, std::to_string(x), std::to_string(y),
                  "click", "1"});
  }

  /// Waits for a title that begins so.
  testing::AssertionResult comes_to(const std::string& title) {
    std::string seen;
    eventually([&] {
      return (seen = xdotool("getwindowname")).starts_with(title) || !program->running();
    });
    if (seen.starts_with(title)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the title is \"" << seen << "\"\n" << program->output();
  }

  /// Ctrl-C, which must end it cleanly.
  void close() { EXPECT_EQ(program->stop(SIGINT), 0) << program->output(); }

  std::unique_ptr<Process> program;

 private:
  Desktop& desktop_;
  std::string id_;
};

}  // namespace carom
