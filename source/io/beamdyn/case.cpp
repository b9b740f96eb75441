#include "io/beamdyn/case.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "io/beamdyn/channels.hpp"
#include "io/limits.hpp"
#include "io/sections.hpp"

namespace samara::beamdyn {
namespace {

constexpr Place on_blade(double station) { return {Place::Kind::beam, 0, station}; }

/// The keys of a samara model that have a plain counterpart.
void translate(Overrides& overrides) {
  const std::pair<const char*, const char*> names[] = {{"analysis.end", "t_final"},
                                                       {"analysis.step", "dt"},
                                                       {"analysis.spectral_radius", "rhoinf"},
                                                       {"beams.0.order", "order_elem"}};
  for (const auto& [ours, theirs] : names) {
    if (auto given = overrides.extract(ours)) overrides[theirs] = given.mapped();
  }
}

std::optional<double> take_tolerance(Overrides& overrides, const std::string& key) {
  const auto given = overrides.extract(key);
  if (!given) return std::nullopt;
  const double value = finite_number(given.mapped(), {"--set", 0, key});
  if (value <= 0.0) throw InputError({"--set", 0, key}, fmt::format("found {}; it must be above zero", value));
  return value;
}

/// BeamDyn moves a point load to the nearest node, with the moment of its offset in the reference shape.
void add_point_load(Model& model, const Driver::Load& given) {
  const Vec3 point = reference_pose(model, on_blade(given.station)).position;
  PointLoad load{.on_existing_node = true};
  double least = std::numeric_limits<double>::infinity();
  for (const double station : node_stations(model.shapes[0])) {
    const Vec3 node = reference_pose(model, on_blade(station)).position;
    if (norm(point - node) >= least) continue;
    least = norm(point - node);
    load.at = on_blade(station);
    load.point = node;
  }
  load.load = moved(given.load, point - load.point);
  model.point_loads.push_back(load);
}

Model make_model(const Driver& driver, const Primary& primary, const Location& where) {
  Model model{
      .gravity = driver.gravity,
      .shapes = {primary.shape},
  };
  const bool spins = norm(driver.spin) > 0.0;
  // At rest, the axis is the one that a Campbell diagram takes: the flapwise direction.
  model.spin = {
      spins ? normalized(driver.spin) : rotate(driver.root.orientation, unit_vector(0)), {}, norm(driver.spin)};
  model.beams.push_back({{"blade", driver.root * Pose{{}, conjugate(beamdyn_to_beam())}, {}, true}});
  Joint& root = model.joints.emplace_back(Joint{"root", where, {Place{}, on_blade(0.0)}, {driver.root.position, {}}});
  if (spins) {
    root.pose.position = {};
    root.drive = 0;
    Drive& drive = model.drives.emplace_back();
    for (int i = 0; i < 3; ++i) drive[3 + i] = {Table({0.0}, {driver.spin[i]}), true};
  }
  if (dot(driver.tip_load, driver.tip_load) > 0.0) add_point_load(model, {1.0, driver.tip_load});
  for (const Driver::Load& load : driver.point_loads) add_point_load(model, load);
  if (dot(driver.distributed_load, driver.distributed_load) > 0.0) {
    model.distributed_loads.push_back({0, {0.0, 1.0}, {driver.distributed_load, driver.distributed_load}});
  }
  if (driver.is_dynamic) {
    model.analysis = {Analysis::Type::dynamics,     driver.start, driver.end, driver.step, primary.spectral_radius,
                      primary.starts_in_equilibrium};
  }
  return model;
}

/// With DTBeam below dt, the rows stay dt apart.
int steps_per_row(const Driver& driver, const Primary& primary) {
  if (!driver.is_dynamic || !primary.step) return 1;
  const double ratio = driver.step / *primary.step;
  if (ratio > 0.5 && std::abs(ratio - std::round(ratio)) < 1e-6 * ratio &&
      std::max(driver.end - driver.start, driver.step) / *primary.step <= limits::steps) {
    return static_cast<int>(std::lround(ratio));
  }
  throw InputError(
      primary.step_at,
      fmt::format(
          "{} s does not go a whole number of times into the driver's dt of {} s; write DEFAULT, or such a step",
          *primary.step, driver.step));
}

}  // namespace

Job read_case(const std::filesystem::path& file, Overrides overrides) {
  Job job;
  translate(overrides);
  Lines lines(file, {file.string()}, job.inputs, overrides);
  if (!parse_flag(lines.peek(1))) {
    throw InputError({file.string(), 4},
                     "this is not a BeamDyn driver or primary file, whose first value is True or False; the name of a "
                     "samara model ends in .yaml");
  }
  job.has_analysis = !parse_flag(lines.peek(2));  // A primary file has a second flag where a driver file has a time.
  const Driver driver =
      job.has_analysis ? read_driver(lines) : Driver{.primary_file = file, .primary_file_at = {file.string()}};
  const Primary primary = read_primary(driver.primary_file, driver.primary_file_at, job.inputs, overrides);
  check_mesh(primary.shape, primary.shape.order_at);
  if (driver.is_dynamic) require_inertia(primary.shape, primary.mass_lines);

  job.model = make_model(driver, primary, {file.string()});
  job.steps_per_row = steps_per_row(driver, primary);
  job.model.analysis.step /= job.steps_per_row;
  if (const auto given = take_tolerance(overrides, "analysis.mesh_tolerance"))
    job.model.analysis.mesh_tolerance = *given;
  if (const auto given = take_tolerance(overrides, "analysis.tolerance")) job.model.analysis.tolerance = *given;
  if (!overrides.empty()) {
    throw InputError(
        {"--set", 0, overrides.begin()->first},
        "a BeamDyn case has no such value; use the names in its files, such as t_final, order_elem or TipLoad(1)");
  }
  job.notes = driver.notes;
  job.notes.insert(job.notes.end(), primary.notes.begin(), primary.notes.end());
  job.channels = make_channels(job.model, driver, primary, job.notes);
  job.openfast_digits = primary.digits;
  return job;
}

}  // namespace samara::beamdyn
