// Time and memory should grow as a model does. Each row is the cost of a model ten times larger, over ten times the
// cost.

#include <fmt/format.h>

#include "benchmarks/measure.hpp"
#include "support/models.hpp"

namespace samara::test {
namespace {

void print_growth(const std::string& what, int size, const std::function<Result(int)>& run_size) {
  const Timing small = timed([&] { return run_size(size / 10); }, 3);
  const Timing large = timed([&] { return run_size(size); }, 2);
  const std::string name = fmt::format("{} {}", size, what);
  print_row(name + ": step", large.step_ms, "ms");
  print_row(name + ": set-up", large.setup_s, "s");
  print_row(name + ": memory", large.memory_mb, "MB");
  print_row(name + ": step, against a tenth", large.step_ms / small.step_ms / 10.0, "x");
  print_row(name + ": set-up, against a tenth", large.setup_s / small.setup_s / 10.0, "x");
  print_row(name + ": memory, against a tenth", large.memory_mb / small.memory_mb / 10.0, "x");
}

}  // namespace

void benchmark_scaling() {
  print_heading("Large models; 1 x is growth in proportion to size");
  const std::string beam = cantilever(100.0, 1, "[1e10, 4e9, 4e9, 1e9, 1e9, 2e9]", "[100, 100, 100, 20, 10, 10]") +
                           "gravity: [0, 0, -9.81]\n";
  print_growth("linear elements of one beam", 100000, [&](int size) {
    return run(beam, {"beams.0.elements=" + text(size), "analysis={type: dynamic, step: 0.01, end: 0.2}"});
  });
  print_growth("beams of a frame 10 cells high", 10000, [](int size) { return run(frame(size / 20, 10)); });
  print_growth("beams of a square frame", 10000, [](int size) {
    const int side = static_cast<int>(std::lround(std::sqrt(0.5 * size)));
    return run(frame(side, side));
  });
  for (const int blades : {3000, 30000}) {
    print_growth("blades on one hub", blades, [](int size) {
      return run(free_rotor(),
                 {"beams.0.copies.count=" + text(size), "loads=[]", "initial.shape=undeformed", "analysis.end=0.1"});
    });
  }
}

}  // namespace samara::test
