#pragma once

#include <csignal>

namespace samara {

/// While it lives, a first SIGINT or SIGTERM is only noted. A second ends the process.
class Interruption {
public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  /// The signal's number, or zero.
  [[nodiscard]] static int signal();

private:
  struct sigaction earlier_[2] = {};
};

}  // namespace samara
