#include <cerrno>
#include <csignal>
#include <cstdio>

#include "arguments.hpp"
#include "files/files.hpp"
#include "media/interrupt.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

void obey(std::vector<std::string> words) {
  set_message_language(language_asked(words));
  const std::vector<Command> commands{
      play_command(),   list_command(), new_command(),  check_command(),  run_command(),
      render_command(), find_command(), song_command(), export_command(), schema_command()};
  if (const auto request = parse_arguments(std::move(words), commands)) {
    request->command->run(request->options);
  }
  if (std::fflush(stdout) != 0) fail_with(errno, tr("cannot write the result"));
}

}  // namespace
}  // namespace carom

int main(int count, char** words) {
  try {
    carom::obey({words + 1, words + count});
    return 0;
  } catch (const carom::Refusal& refusal) {
    std::fputs(refusal.what(), stderr);
    return carom::bad_input;
  } catch (const carom::BadInput& error) {
    for (const carom::Diagnostic& fault : error.diagnostics()) {
      std::fprintf(stderr, "carom: %s\n", fault.message.c_str());
    }
    return carom::bad_input;
  } catch (const carom::Interrupted& interrupt) {
    std::fprintf(stderr, "carom: %s\n", carom::tr("interrupted; no file was changed").c_str());
    // Ending by the signal tells a shell to leave its loop too.
    std::signal(interrupt.signal(), SIG_DFL);
    std::raise(interrupt.signal());
    return carom::failure;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "carom: %s\n", error.what());
    return carom::failure;
  }
}
