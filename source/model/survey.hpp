#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace samara {

/// A part's mass in the reference shape, as the solver integrates it.
struct PartSurvey {
  std::string name;
  double mass = 0.0;
  Vec3 centre;
  Mat3 inertia;      ///< About the centre, in global axes.
  int elements = 0;  ///< Zero for a body.
  double length = 0.0;
  double fit_error = 0.0;
};

/// What can be said of a model without running it.
struct Survey {
  std::vector<PartSurvey> parts;  ///< Beams, then bodies.
  PartSurvey total;
  std::int64_t unknowns = 0;
};

[[nodiscard]] Survey survey(const Model& model);

/// The sum of some parts.
[[nodiscard]] PartSurvey survey_of_parts(const Model& model, const std::vector<Place>& parts);

}  // namespace samara
