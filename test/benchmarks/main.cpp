// Prints samara's speed beside its targets. Run it from the top of the repository; docs/performance.md explains the
// rows.

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "benchmarks/measure.hpp"

int main(int argc, char** argv) try {
  using namespace samara::test;
  struct Group {
    std::string name;
    void (*run)();
    bool needs_cases;
  };
  const Group groups[] = {{"rotor", benchmark_rotor, true},       {"beamdyn", benchmark_beamdyn, true},
                          {"scaling", benchmark_scaling, false},  {"parallel", benchmark_parallel, true},
                          {"batch", benchmark_batch, true},       {"modes", benchmark_modes, true},
                          {"turbine", benchmark_turbine, true},   {"library", benchmark_library, false},
                          {"features", benchmark_features, false}};
  const Words wanted(argv + 1, argv + argc);
  for (const std::string& name : wanted) {
    if (std::ranges::count(groups, name, &Group::name) == 0)
      throw std::runtime_error("there is no group " + name + "; docs/performance.md lists them");
  }
  fmt::print("{}", samara::test::samara({"--version"}).output);
  for (const Group& group : groups) {
    if (!wanted.empty() && std::ranges::count(wanted, group.name) == 0) continue;
    if (group.needs_cases && !has_cases()) {
      print_heading(fmt::format("{}: skipped, since {} is not there", group.name, case_path("")));
    } else {
      group.run();
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
