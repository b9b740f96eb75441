#pragma once

#include <csignal>

namespace samara {

/// While it lives, a first SIGINT or SIGTERM is only noted. Another, over a second later, ends the process; one that
/// comes sooner is an echo, since `timeout` and job schedulers signal both a process and its group.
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
