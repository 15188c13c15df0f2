#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace carom {

/// Closes standard error while it lives. SDL tries one driver after another, and those that find no
/// device (ALSA's, Wayland's) print errors that are none of the user's concern.
class QuietStart {
 public:
  QuietStart() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  QuietStart(const QuietStart&) = delete;
  QuietStart& operator=(const QuietStart&) = delete;
  ~QuietStart() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

}  // namespace carom
