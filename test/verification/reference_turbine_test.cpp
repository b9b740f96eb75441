// The IEA 15 MW turbine, with the tolerances that come with its reference case.

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "support/modes.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

std::string iea15() { return case_path("windio/IEA-15-240-RWT.yaml"); }

/// Over the last two revolutions.
double last_mean(const Series& s, const std::string& channel) {
  return mean_of(s, channel, s.at("Time") - 120.0 / mean_of(s, "RotSpeed", s.at("Time") - 16.0));
}

void check_against_openfast(const Words& controller) {
  struct Row {
    std::string channel;
    double part;
    double amount;
  };
  const Row rows[] = {{"RotSpeed", 0.01},  {"BldPitch1", 0.0, 0.3}, {"GenPwr", 0.02},         {"RtAeroFxh", 0.02},
                      {"RtAeroMxh", 0.02}, {"B1TipTDxr", 0.04},     {"B1TipTDyr", 0.0, 0.05}, {"B1TipRDzr", 0.1},
                      {"B1RootMxr", 0.05}, {"B1RootMyr", 0.03},     {"B1RootMzr", 0.0, 2e4},  {"TTDspFA", 0.0, 0.05},
                      {"TwrBsMxt", 0.05},  {"TwrBsMyt", 0.05}};
  for (const int wind : {8, 14}) {
    // The deck has its nacelle on the centre line. The file has it 0.146 m aside, which adds 926 kN m to TwrBsMxt.
    Words options{"--wind", std::to_string(wind), "components.drivetrain.elastic_properties.location.1=0"};
    options.insert(options.end(), controller.begin(), controller.end());
    const Series ours = run_file(case_path("models/iea15-turbine.yaml"), options).series;
    const Series theirs(case_path(fmt::format("turbine/iea15-{}ms/reference.csv", wind)));
    for (const Row& row : rows) {
      const double expected = last_mean(theirs, row.channel);
      INFO(row.channel, " at ", wind, " m/s: ", last_mean(ours, row.channel), " against ", expected);
      CHECK(std::abs(last_mean(ours, row.channel) - expected) <= row.amount + row.part * std::abs(expected));
    }
  }
}

bool has_rosco() { return has_cases() && dlopen("libdiscon.so", RTLD_LAZY) != nullptr; }

}  // namespace

TEST_CASE("the IEA 15 MW turbine agrees with OpenFAST, under ROSCO" * doctest::skip(!has_rosco())) {
  check_against_openfast({});
}

CASES_TEST("the IEA 15 MW turbine agrees with OpenFAST, under the built-in controller") {
  check_against_openfast({"turbine.controller=builtin", "turbine.generator_efficiency=0.95756", "analysis.step=0.04"});
}

CASES_TEST("its windIO file alone holds rated power without flutter, at a step of 0.1 s too, and rides out a storm") {
  for (const char* step : {"0.02", "0.1"}) {
    const Result result = run_file(iea15(), {"--wind", "14", std::string("analysis.step=") + step});
    CHECK(result.numbers.at("/retries") == 0);
    CHECK(last_mean(result.series, "GenPwr") == near(15000.0, 1e-3));
    CHECK(std::ranges::max(result.series["B1TipRDzr"]) - std::ranges::min(result.series["B1TipRDzr"]) < 0.03);
  }
  const Series parked =
      run_file(iea15(), {"--wind", "50", "turbine.state=parked", "analysis.end=600", "analysis.output_every=100"})
          .series;
  CHECK(parked.at("B1TipTDxr") == near(parked.at("B1TipTDxr", 0), 0.01));
}

CASES_TEST("the blade of its windIO file has the frequencies of its BeamDyn file") {
  const Modes modes(iea15(), {"--only", "blade1"});
  const double beamdyn[] = {0.5067, 0.6933, 1.4790, 2.1379, 2.9284};
  for (int k = 0; k < 5; ++k) CHECK(modes.rows.at("frequency_hz", k) == near(beamdyn[k], 5e-3));
}

}  // namespace samara::test
