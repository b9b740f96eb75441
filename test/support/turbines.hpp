#pragma once

#include <functional>
#include <string>

#include "support/program.hpp"

namespace samara::test {

/// The tutorial's windIO file.
constexpr const char* small_turbine = "tutorials/10-whole-turbine/turbine.yaml";

/// A samara model of it, with further keys of `turbine` in flow style.
[[nodiscard]] std::string turbine_model(const std::string& keys);

/// Options that make it stiff, weightless and upright, with neither cone nor prebend.
[[nodiscard]] Words plain_turbine(const Words& more);

/// Over the rows from a time on.
[[nodiscard]] double mean_of(const Series& series, const std::string& channel, double from);

/// The bytes of a TurbSim file of 100 m by 100 m about a height of 70 m, with 0.5 s between its steps and a mean speed
/// of 10 m/s. `wind` is given the time at x = 0, y and z.
[[nodiscard]] std::string wind_field(int steps, bool is_periodic,
                                     const std::function<Vec3(double, double, double)>& wind);

/// A DISCON library that keeps its state in globals. See mock_discon.cpp.
[[nodiscard]] std::string mock_discon();

}  // namespace samara::test
