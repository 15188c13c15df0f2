#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

namespace carom {

struct Result {
  int status = 0;  // as a shell gives it
  std::string out;
  std::string errors;
};

inline std::vector<std::string> pieces(const std::string& text, char separator = '\n') {
  std::vector<std::string> all;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) all.push_back(piece);
  return all;
}

/// A shell in an empty folder, with the program on its path and no display.
class Terminal : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(home_.data()), nullptr);
    ASSERT_EQ(std::system(fmt::format("mkdir '{}/work'", home_).c_str()), 0);
  }
  void TearDown() override { EXPECT_EQ(std::system(fmt::format("rm -r '{}'", home_).c_str()), 0); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(home_ + "/work/" + name) << bytes;
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(home_ + "/work/" + name).rdbuf();
    return bytes.str();
  }

  [[nodiscard]] Result shell(const std::string& command) const {
    write("../command", command);
    const std::string line = fmt::format(
        "cd '{0}/work' && env -u DISPLAY -u WAYLAND_DISPLAY -u LANGUAGE LC_ALL=C HOME='{0}' "
        "PATH='{1}':\"$PATH\" bash ../command </dev/null >../out 2>../errors",
        home_, CAROM_PROGRAM_DIR);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read("../out"), read("../errors")};
  }
  /// The standard output of a command that must succeed.
  std::string output(const std::string& command) {
    const Result result = shell(command);
    EXPECT_EQ(result.status, 0) << command << '\n' << result.errors;
    return result.out;
  }
  /// The same for its standard error.
  std::string messages(const std::string& command) { return output(command + " 2>&1 >/dev/null"); }

  void expect_failure(const std::string& command, int status, const std::string& words) const {
    const Result result = shell(command);
    EXPECT_EQ(result.status, status) << command;
    EXPECT_EQ(result.out, "") << command;
    EXPECT_HAS(result.errors, words);
  }

 private:
  std::string home_ = testing::TempDir() + "carom-XXXXXX";
};

}  // namespace carom
