#include "system.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace carom::bench {
namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

std::string drain(int descriptor) {
  std::string text;
  std::array<char, 1U << 16U> block{};
  for (ssize_t got = 0; (got = read(descriptor, block.data(), block.size())) > 0;) {
    text.append(block.data(), got);
  }
  close(descriptor);
  return text;
}

}  // namespace

double cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double wall_seconds() { return seconds_on(CLOCK_MONOTONIC); }

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

std::string describe_machine() {
  std::string processor = "An unnamed processor";
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) processor = line.substr(line.find(':') + 2);
  }
  return fmt::format("{}, {} cores, {}", processor, sysconf(_SC_NPROCESSORS_ONLN), CAROM_COMPILER);
}

std::string read_text(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_text(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush))
    throw std::runtime_error("cannot write " + path);
}

Finished run_program(const std::vector<std::string>& arguments, const std::string& input_path) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input_path.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const double began = wall_seconds();
  pid_t child = 0;
  const int refusal = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  const std::string output = drain(ends[0]);
  if (refusal != 0) throw std::runtime_error("cannot start " + arguments[0]);

  int status = 0;
  if (waitpid(child, &status, 0) < 0 || status != 0) {
    throw std::runtime_error(arguments[0] + " failed");
  }
  return {output, wall_seconds() - began};
}

}  // namespace carom::bench
