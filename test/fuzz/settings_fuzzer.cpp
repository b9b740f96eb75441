// The texts of --set, one to a line. The first line chooses the model by its first digit.

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <tuple>

#include "fuzz/harness.hpp"
#include "io/study.hpp"

void samara::fuzz::read(std::string_view bytes) {
  constexpr const char* models[] = {"tutorials/01-first-rotor/rotor.yaml", "tutorials/02-static-beam/beam.yaml",
                                    "tutorials/04-floating-platform/platform.yaml",
                                    "tutorials/05-beamdyn-blade/driver.inp"};
  if (bytes.size() < 2) return;
  std::vector<std::string> settings;
  boost::split(settings, bytes.substr(2), [](char c) { return c == '\n'; });
  const Study study(models[static_cast<unsigned char>(bytes[0]) % std::size(models)], settings);
  std::ignore = study.identity(study.job(study.cases() - 1));
}
