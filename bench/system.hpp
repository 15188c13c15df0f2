#pragma once

// Clocks, memory, files and other programs.

#include <string>
#include <vector>

namespace carom::bench {

/// Spent by the calling thread. Other work on the machine disturbs it less than the wall clock.
double cpu_seconds();
double wall_seconds();
/// In use on the heap.
double heap_bytes();
/// The processor, its cores and the compiler.
std::string describe_machine();

std::string read_text(const std::string& path);
void write_text(const std::string& path, const std::string& text);

struct Finished {
  std::string output;
  double wall_seconds = 0;
};

/// Throws unless the program exits with 0.
Finished run_program(const std::vector<std::string>& arguments,
                     const std::string& input_path = "/dev/null");

}  // namespace carom::bench
