// A driver, a primary and a blade file, with a form feed between each and the next.

#include <algorithm>
#include <tuple>

#include "fuzz/harness.hpp"
#include "io/beamdyn/case.hpp"

void samara::fuzz::read(std::string_view bytes) {
  const auto next = [&](const char* name) {
    const std::string_view part = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(part.size() + 1, bytes.size()));
    return write(name, part);
  };
  const std::filesystem::path driver = next("driver.inp");
  next("primary.dat");
  next("blade.dat");
  std::ignore = beamdyn::read_case(driver, {});
}
