#include "runtime/interruption.hpp"

#include <atomic>
#include <ctime>

namespace samara {
namespace {

constexpr int signals[] = {SIGINT, SIGTERM};
std::atomic<int> caught = 0;
std::atomic<double> caught_at = 0.0;

void note(int number) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const double seconds = static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  if (caught == 0) {
    caught_at = seconds;
    caught = number;
  } else if (seconds - caught_at > 1.0) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

}  // namespace

Interruption::Interruption() {
  caught = 0;
  struct sigaction action = {};
  action.sa_handler = note;
  action.sa_flags = SA_RESTART;
  for (int k = 0; k < 2; ++k) sigaction(signals[k], &action, &earlier_[k]);
}

Interruption::~Interruption() {
  for (int k = 0; k < 2; ++k) sigaction(signals[k], &earlier_[k], nullptr);
}

int Interruption::signal() { return caught; }

}  // namespace samara
