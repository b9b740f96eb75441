#include "system/rider_setup.hpp"

#include <algorithm>

#include "model/connections.hpp"
#include "model/strip_geometry.hpp"

namespace samara {
namespace {

/// Its element is none if another rank has it.
RiderSpot spot_at(const Mesh& mesh, const Share& share, int beam, double station, double width) {
  const int e = mesh.division(beam).element_at(station);
  const Span span = mesh.division(beam).span(e);
  return {share.directory.beam_elements[mesh.vertex(beam, e)], mesh.shape(beam).order + 1, span.xi(station),
          2.0 * width / (span.to - span.from)};
}

TowerShape tower_of(const Model& model, const Rotor& rotor) {
  const Strips& strips = *rotor.tower_strips;
  TowerShape tower{reference_pose(model, {Place::Kind::beam, rotor.tower, 0.0}).position};
  tower.height = reference_pose(model, {Place::Kind::beam, rotor.tower, 1.0}).position.z - tower.base.z;
  const int count = static_cast<int>(strips.size());
  for (int k = 0; k < TowerShape::levels; ++k)
    tower.radii[k] = Interval(static_cast<double>(k * count) / (TowerShape::levels - 1) - 0.5, count).blend([&](int s) {
      return 0.5 * strips[s].chord;
    });
  tower.drag = strips.back().polar.rows[0].drag;
  return tower;
}

class RotorBuilder {
public:
  RotorBuilder(const Mesh& mesh, const Share& share) : mesh_(mesh), model_(mesh.model()), share_(share) {}

  void add(const Rotor& rotor, int hub, int output) {
    const Wind& wind = rotor.wind;
    RotorData data{.first = static_cast<int>(strips_.size()),
                   .blades = static_cast<int>(rotor.blades.size()),
                   .hub = hub,
                   .member = model_.bodies[rotor.hub].member,
                   .output = output,
                   .apex = rotor.apex,
                   .axis = rotor.axis,
                   .radius = radius_of({rotor.axis, rotor.apex},
                                       reference_pose(model_, {Place::Kind::beam, rotor.blades[0], 1.0}).position),
                   .options = rotor.aerodynamics,
                   .inflow = {wind.factor, wind.height, wind.length, wind.field ? wind.field->grid : WindGrid{},
                              store_.values(wind.field)},
                   .tower = tower_of(model_, rotor)};
    for (const int blade : rotor.blades) add_strips(rotor, blade, rotor.blade_strips);
    data.on_blades = static_cast<int>(strips_.size()) - data.first;
    if (rotor.aerodynamics.tower_drag) add_strips(rotor, rotor.tower, rotor.tower_strips);
    data.strips = static_cast<int>(strips_.size()) - data.first;
    rotors_.push_back(data);
  }

  RotorBatch finish() && {
    return {Riders(spots_, share_.batches.beams.tables()), std::move(store_), rotors_, strips_};
  }

private:
  void add_strips(const Rotor& rotor, int beam, const std::shared_ptr<const Strips>& strips) {
    const Aerodynamics& options = rotor.aerodynamics;
    const Coefficients* polar = store_.polars(strips);
    for (const StripGeometry& geometry : strip_geometry(model_, rotor, beam)) {
      const Strip& strip = *geometry.strip;
      spots_.push_back(spot_at(mesh_, share_, beam, strip.station, strip.width));
      strips_.push_back({geometry.axes, strip.centre, strip.chord,
                         0.5 * options.density * strip.chord * geometry.length, geometry.tip_exponent,
                         geometry.hub_exponent, geometry.area_share, polar, strip.polar.unsteadiness});
      if (!options.unsteady) strips_.back().unsteadiness.lift_slope = 0.0;
      polar += strip.polar.rows.size();
    }
  }

  const Mesh& mesh_;
  const Model& model_;
  const Share& share_;
  RotorBatch::Store store_;
  std::vector<RotorData> rotors_;
  std::vector<StripData> strips_;
  std::vector<RiderSpot> spots_;
};

}  // namespace

RotorBatch make_rotors(const Mesh& mesh, const Numbering& numbering, const Share& share) {
  RotorBuilder builder(mesh, share);
  const std::vector<Rotor>& rotors = mesh.model().rotors;
  for (int k = 0; k < std::ssize(rotors); ++k) {
    if (const int hub = numbering.vertex_blocks[rotors[k].hub]; hub != none) builder.add(rotors[k], hub, k);
  }
  return std::move(builder).finish();
}

CouplingBatch make_couplings(const Mesh& mesh, const Share& share) {
  std::vector<std::pair<RiderSpot, CouplingBatch::Point>> all;
  for (const CouplingPoint& point : mesh.model().coupling_points) {
    if (point.at.kind != Place::Kind::beam) continue;
    const RiderSpot spot = spot_at(mesh, share, point.at.index, point.at.station, 0.0);
    if (spot.element != none) all.push_back({spot, {point.point - mesh.position(point.at), point.factor}});
  }
  std::ranges::stable_sort(all, {}, [](const auto& pair) { return pair.first.element; });
  std::vector<RiderSpot> spots;
  std::vector<CouplingBatch::Point> points;
  for (const auto& [spot, point] : all) {
    spots.push_back(spot);
    points.push_back(point);
  }
  return {Riders(spots, share.batches.beams.tables()), points};
}

}  // namespace samara
