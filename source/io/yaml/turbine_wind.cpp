// The key `wind` of a turbine.

#include <fmt/format.h>

#include <algorithm>

#include "aero/inflow.hpp"
#include "io/wind_files.hpp"
#include "io/windio/fields.hpp"
#include "io/yaml/turbine.hpp"
#include "model/connections.hpp"

namespace samara::yaml {
namespace {

using windio::at;

/// Of a uniform wind at the start, at a point that may be far from the reference height.
double first_speed(const Wind& given, const std::array<Table, wind::columns>& tables, const Vec3& point) {
  std::array<double, wind::columns> now{};
  for (const int column : {wind::speed, wind::shear_exponent, wind::vertical_shear, wind::gust})
    now[column] = tables[column].at(0.0).value;
  const Inflow inflow{0, given.height, given.length};
  return WindNow(inflow, now.data(), 0.0).at(point).x;
}

}  // namespace

void TurbineReader::read_wind(const Entry& entry) {
  entry.allow(
      {"speed", "file", "height", "length", "shear_exponent", "direction", "direction_deg", "upflow", "upflow_deg"});
  wind_.height = entry["height"].positive(layout_->apex.z);
  wind_.length = entry["length"].positive(2.0 * (design_->hub_radius + design_->blade.axis.back().z));
  const auto read = [&](wind::Column column, const std::string& key) {
    if (const auto [given, unit] = entry.angular(key); windio::is_given(given))
      wind_tables_[column] = read_tables(reader_, given, 1, unit)[0];
  };
  if (at(entry, "file")) {
    for (const char* key : {"speed", "shear_exponent", "upflow", "upflow_deg"}) {
      if (at(entry, key)) entry[key].fail("this key does not apply beside a file, which says that itself; remove it");
    }
    read_wind_file(entry["file"]);
    if (!wind_.field) entry.forbid({"direction", "direction_deg"}, "beside a uniform wind file, which has its own");
  } else if (entry) {
    if (!at(entry, "speed"))
      entry["speed"].fail("this key is missing; give the wind's speed at the hub in m/s, or a file");
    read(wind::speed, "speed");
    read(wind::shear_exponent, "shear_exponent");
    read(wind::upflow, "upflow");
    if (std::ranges::min(wind_tables_[wind::speed].values()) < 0.0)
      entry["speed"].fail("a speed cannot be negative; turn the wind with direction_deg");
  }
  read(wind::direction, "direction");
  if (entry) wind_speed_ = wind_.field ? wind_.field->grid.mean_speed : first_speed(wind_, wind_tables_, layout_->apex);
}

void TurbineReader::read_wind_file(const Entry& entry) {
  const std::filesystem::path file = reader_.path(entry);
  if (is_wind_field(file)) {
    wind_.field = reader_.files.wind_field(file, entry.where(), reader_.job.inputs);
  } else {
    wind_tables_ = read_uniform_wind(file, entry.where(), reader_.job.inputs);
  }
}

void TurbineReader::check_field(const Entry& entry) const {
  const Model& model = reader_.job.model;
  const WindGrid& grid = wind_.field->grid;
  const Rotor& rotor = model.rotors[0];
  const double radius =
      radius_of(model.spin, reference_pose(model, {Place::Kind::beam, rotor.blades[0], 1.0}).position);
  const double top = grid.bottom + (grid.rows - 1) * grid.row_spacing;
  // Tilt and cone bring a tip a little beyond a grid that just fits the disc, and there it has the wind of the edge.
  const double reach = 0.98 * radius;
  if (reach > grid.half_width() || rotor.apex.z - reach < grid.bottom || rotor.apex.z + reach > top) {
    entry.fail(
        fmt::format("the field is {:g} m wide and reaches from {:g} to {:g} m, but the rotor is {:.4g} m wide at a "
                    "height of {:.4g} m; make a field that covers it",
                    2.0 * grid.half_width(), grid.bottom, top, 2.0 * radius, rotor.apex.z));
  }
  const double end = (grid.steps - 1) * grid.step - (grid.half_width() + design_->overhang) / grid.mean_speed;
  if (!grid.is_periodic && model.analysis.type == Analysis::Type::dynamics && model.analysis.end > end + 1e-6)
    entry.fail(
        fmt::format("the field is not periodic, and lasts {:.5g} s; make a longer one, or lower analysis.end", end));
}

}  // namespace samara::yaml
