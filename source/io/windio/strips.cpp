// The aerodynamic strips of the blade and of the tower.

#include <fmt/format.h>

#include <algorithm>

#include "io/windio/airfoils.hpp"
#include "io/windio/fields.hpp"

namespace samara::windio {

Strips read_blade_strips(const Entry& top, const Design& design, int count) {
  const Entry shape = needed(top, "components.blade.outer_shape", "the blade's chord, twist and airfoils");
  const Table chord = distribution(at(shape, "chord"));
  const Table twist = distribution(at(shape, "twist"), -degree);
  const Table thickness = distribution(at(shape, "rthick"));
  const Table nose = distribution(at(shape, "section_offset_y"));
  const Table lift = at(shape, "section_offset_x") ? distribution(shape["section_offset_x"]) : Table();
  if (std::ranges::min(chord.values()) < 0.0)
    shape["chord"].fail("the chord is negative somewhere; it must be above zero");
  const Airfoils airfoils(needed(shape, "airfoils", "the airfoils along the blade"),
                          needed(top, "airfoils", "the airfoils and their polars"));

  // The strips crowd towards the tip, where the load falls steeply.
  const auto point_at = [&](double k) { return std::sin(0.5 * std::numbers::pi * k / count); };
  const Table& station = design.blade.station;
  const double tip_speed = design.turbine.ratings.speed * (design.hub_radius + design.blade.axis.back().z);
  Strips strips;
  for (int k = 0; k < count; ++k) {
    const double point = point_at(k + 0.5);
    const double c = chord.at(point).value;
    if (c <= 0.0)
      shape["chord"].fail(fmt::format("the chord is zero at {:g}; it must be above zero short of the tip", point));
    const double reynolds = tip_speed * std::hypot(point, 0.12) * c / 1.48e-5;  // At rated speed and wind.
    Airfoil airfoil = airfoils.at(point, thickness.at(point).value, reynolds);
    const Vec3 to_nose{0.0, -nose.at(point).value, -lift.at(point).value};
    for (Vec3& corner : airfoil.outline) corner = to_nose + c * corner;
    strips.push_back({station.at(point).value, station.at(point_at(k + 1)).value - station.at(point_at(k)).value, c,
                      twist.at(point).value, to_nose + Vec3{0.0, c * airfoil.centre, 0.0}, std::move(airfoil.polar),
                      std::move(airfoil.outline)});
  }
  return strips;
}

Strips read_tower_strips(const Entry& shape, const BeamDesign& tower) {
  constexpr int count = 12;
  const Table diameter = distribution(at(shape, "outer_diameter"));
  const Table drag = distribution(at(shape, "cd"));
  if (std::ranges::min(drag.values()) < 0.0)
    shape["cd"].fail("the drag is negative somewhere; it must be zero or more");
  const Table grid(tower.station.values(), tower.station.times());
  Strips strips;
  for (int k = 0; k < count; ++k) {
    const double point = grid.at((k + 0.5) / count).value;
    Strip& strip = strips.emplace_back(Strip{(k + 0.5) / count, 1.0 / count, diameter.at(point).value});
    strip.polar.rows.assign(Polar::intervals + 1, {0.0, drag.at(point).value});
    for (int i = 0; i < Strip::outline_points; ++i)
      strip.outline.push_back(rotate(rotation_exp(Vec3{-2.0 * std::numbers::pi * i / Strip::outline_points, 0.0, 0.0}),
                                     Vec3{0.0, 0.5 * strip.chord, 0.0}));
  }
  return strips;
}

}  // namespace samara::windio
