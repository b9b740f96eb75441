#include "io/beamdyn/blade_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"
#include "io/sections.hpp"

namespace samara::beamdyn {
namespace {

/// In the file's axes, with the line of its first row.
std::pair<Mat6, Location> read_matrix(Lines& lines, const std::string& key) {
  std::pair<Mat6, Location> result;
  for (int i = 0; i < 6; ++i) {
    const std::vector<double> row = lines.numbers(key, 6);
    if (i == 0) result.second = lines.where();
    for (int j = 0; j < 6; ++j) result.first[i][j] = row[j];
  }
  return result;
}

void read_damping(Lines& lines, BeamShape& shape) {
  const int type = lines.whole("damp_type", 0, 2);
  const Location type_at = lines.where();
  const auto refuse_negative = [&](const std::vector<double>& values) {
    if (std::ranges::any_of(values, [](double value) { return value < 0.0; }))
      lines.fail("damping is negative; give zero or more");
  };
  lines.heading(3);
  const std::vector<double> mu = lines.numbers("mu", 6);
  if (type == 1) {
    refuse_negative(mu);
    for (int i = 0; i < 6; ++i) shape.damping[i] = mu[blade_component[i]];
  }
  // From OpenFAST 5 on, a count, the ratios and one more heading follow. Before that, a station and its matrix do.
  lines.heading();
  const bool has_modal_lines = !parse_number(lines.peek(2));
  if (!has_modal_lines && type == 2)
    throw InputError(type_at, "modal damping needs the lines n_modes and zeta of OpenFAST 5; add them");
  if (!has_modal_lines) return;
  const int modes = lines.whole("n_modes", type == 2 ? 1 : 0, limits::stations);
  const std::vector<std::string> ratios = lines.words("zeta");
  if (type == 2) {
    if (std::ssize(ratios) < modes) lines.fail(fmt::format("n_modes is {}; give as many ratios", modes));
    for (int k = 0; k < modes; ++k) shape.modal_damping.push_back(finite_number(ratios[k], lines.where()));
    refuse_negative(shape.modal_damping);
  }
  lines.heading();
}

}  // namespace

std::vector<Location> read_blade_file(Lines& lines, BeamShape& shape) {
  lines.heading();
  const int stations = lines.whole("station_total", 2, limits::stations);
  read_damping(lines, shape);
  std::vector<Location> mass_lines;
  for (int k = 0; k < stations; ++k) {
    const double station = lines.numbers(fmt::format("station {}", k + 1), 1)[0];
    if ((k == 0 && station != 0.0) || (k + 1 == stations && std::abs(station - 1.0) > 1e-9) || station > 1.0 + 1e-9 ||
        (k > 0 && station < shape.sections.back().station)) {
      lines.fail(
          fmt::format("found {}; the {} stations must rise from 0 at the first to 1 at the last", station, stations));
    }
    const auto [stiffness, stiffness_at] = read_matrix(lines, fmt::format("stiffness of station {}", k + 1));
    const auto [mass, mass_at] = read_matrix(lines, fmt::format("mass of station {}", k + 1));
    // Checked as they are written, so that messages name the file's rows and columns.
    static_cast<void>(section_inertia(mass, mass_at));
    shape.sections.push_back({k + 1 == stations ? 1.0 : std::min(station, 1.0), 0.0,
                              in_section_axes(section_stiffness(stiffness, stiffness_at)),
                              section_inertia(in_section_axes(mass), mass_at)});
    mass_lines.push_back(mass_at);
  }
  return mass_lines;
}

}  // namespace samara::beamdyn
