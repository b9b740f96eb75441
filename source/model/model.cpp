#include "model/model.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace samara {

std::int64_t step_count(const Analysis& analysis) {
  if (analysis.type != Analysis::Type::dynamics) return 0;
  constexpr double slack = 1e-6;  // Of a step, for an end that is a multiple of it but for round-off.
  return static_cast<std::int64_t>(std::ceil((analysis.end - analysis.start) / analysis.step - slack));
}

const Part& part_at(const Model& model, const Place& place) {
  if (place.kind == Place::Kind::body) return model.bodies[place.index];
  return model.beams[place.index];
}

Part& part_at(Model& model, const Place& place) { return const_cast<Part&>(part_at(std::as_const(model), place)); }

Pose reference_pose(const Model& model, const Place& place) {
  if (place.kind == Place::Kind::ground) return {};
  if (place.kind == Place::Kind::body) return model.bodies[place.index].pose;
  const Beam& beam = model.beams[place.index];
  return beam.pose * section_pose(model.shapes[beam.shape], place.station);
}

std::string place_name(const Model& model, const Place& place) {
  if (place.kind == Place::Kind::ground) return "ground";
  if (place.kind == Place::Kind::body) return model.bodies[place.index].name;
  const std::string& beam = model.beams[place.index].name;
  if (place.station == 0.0) return beam + ".root";
  return place.station == 1.0 ? beam + ".tip" : fmt::format("{}@{:.4g}", beam, place.station);
}

}  // namespace samara
