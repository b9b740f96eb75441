#include "runtime/interruption.hpp"

namespace samara {
namespace {

constexpr int signals[] = {SIGINT, SIGTERM};
volatile std::sig_atomic_t caught = 0;

}  // namespace

Interruption::Interruption() {
  caught = 0;
  struct sigaction action = {};
  action.sa_handler = [](int number) { caught = number; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (int k = 0; k < 2; ++k) sigaction(signals[k], &action, &earlier_[k]);
}

Interruption::~Interruption() {
  for (int k = 0; k < 2; ++k) sigaction(signals[k], &earlier_[k], nullptr);
}

int Interruption::signal() { return caught; }

}  // namespace samara
