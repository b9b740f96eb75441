#include "model/ensemble.hpp"

namespace samara {
namespace {

template <class T>
int count(const std::vector<T>& items) {
  return static_cast<int>(items.size());
}

/// Appends copies of `items`, each of which `adapt` fits into its new company.
template <class T, class Adapt>
void append(std::vector<T>& to, const std::vector<T>& items, const Adapt& adapt) {
  for (const T& item : items) adapt(to.emplace_back(item));
}

void shift(int& index, int by) {
  if (index != none) index += by;
}

}  // namespace

void Ensemble::add(const Model& model, const Probes& probes) {
  const int member = size();
  const Starts start = starts_.back();
  const int shapes = count(whole_.shapes);
  const auto keep = [](const auto& /*item*/) {};
  const auto shift_place = [&](Place& place) {
    shift(place.index, place.kind == Place::Kind::body ? start.bodies : start.beams);
  };
  const auto shift_sides = [&](auto& link) {
    for (Place& place : link.between) shift_place(place);
  };

  append(probes_.places, probes.places, shift_place);
  append(probes_.sections, probes.sections, shift_place);
  append(probes_.joints, probes.joints, [&](int& joint) { joint += start.joints; });
  append(probes_.springs, probes.springs, [&](int& spring) { spring += count(whole_.springs); });
  append(probes_.bushings, probes.bushings, [&](int& bushing) { bushing += count(whole_.bushings); });
  probes_.totals |= probes.totals;

  append(whole_.shapes, model.shapes, keep);
  append(whole_.drives, model.drives, keep);
  append(whole_.factors, model.factors, keep);
  append(whole_.bodies, model.bodies, [&](Body& body) { body.member = member; });
  append(whole_.beams, model.beams, [&](Beam& beam) {
    beam.member = member;
    beam.shape += shapes;
  });
  append(whole_.joints, model.joints, [&](Joint& joint) {
    shift_sides(joint);
    shift(joint.drive, start.drives);
    shift(joint.turn_law.factor, start.factors);
    shift(joint.slide_law.factor, start.factors);
  });
  append(whole_.springs, model.springs, shift_sides);
  append(whole_.bushings, model.bushings, shift_sides);
  append(whole_.point_loads, model.point_loads, [&](PointLoad& load) {
    shift_place(load.at);
    shift(load.factor, start.factors);
  });
  append(whole_.distributed_loads, model.distributed_loads, [&](DistributedLoad& load) {
    load.beam += start.beams;
    shift(load.factor, start.factors);
  });

  append(whole_.coupling_points, model.coupling_points, [&](CouplingPoint& point) {
    shift_place(point.at);
    point.factor += start.factors;
  });
  append(whole_.rotors, model.rotors, [&](Rotor& rotor) {
    for (int& blade : rotor.blades) blade += start.beams;
    rotor.tower += start.beams;
    rotor.hub += start.bodies;
    rotor.wind.factor += start.factors;
  });
  if (member == 0) whole_.spin = model.spin;
  members_.push_back(&model);
  starts_.push_back({count(whole_.joints), count(whole_.factors), count(whole_.drives), count(probes_.places),
                     count(probes_.sections), count(probes_.joints), count(probes_.springs), count(probes_.bushings),
                     count(whole_.bodies), count(whole_.beams), count(whole_.rotors)});
}

}  // namespace samara
