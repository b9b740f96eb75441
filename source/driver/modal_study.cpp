#include "driver/modal_study.hpp"

#include <algorithm>

#include "analysis/modal_analysis.hpp"
#include "model/connections.hpp"
#include "runtime/words.hpp"
#include "turbine/plant.hpp"

namespace samara {
namespace {

/// Leaves a turbine's structure, at its pitch.
void take_out_of_the_wind(Model& model, bool keeps_its_speed) {
  const Turbine& turbine = *model.turbine;
  const double pitch =
      turbine.pitch.value_or(turbine.state == Turbine::State::operating ? 0.0 : turbine.ratings.feathered_pitch);
  for (const int joint : turbine.pitch_joints) model.drives[model.joints[joint].drive][3] = {Table({0.0}, {pitch})};
  if (keeps_its_speed) model.spin.speed = turbine.speed.value_or(0.0);
  model.turbine.reset();
}

Model subject_of(const Model& given, const ModesRequest& request, const Location& where) {
  Model model = given;
  adopt_driven_spin(model, model.analysis.type == Analysis::Type::dynamics ? model.analysis.start : model.analysis.end);
  if (!request.only.empty()) {
    const auto beam = std::ranges::find(model.beams, request.only, &Beam::name);
    if (beam == model.beams.end()) {
      std::vector<std::string> names;
      for (std::size_t k = 0; k < std::min<std::size_t>(model.beams.size(), 12); ++k)
        names.push_back(model.beams[k].name);
      throw InputError({.key = "--only"},
                       words("there is no beam '", request.only, "'; the model has: ", listed(names)));
    }
    model = clamped_beam(model, static_cast<int>(beam - model.beams.begin()), false);
  }
  if (!request.speeds.empty()) model.spin.speed = request.speeds[0];
  const bool is_free = model.turbine && model.turbine->state != Turbine::State::parked;
  if (model.turbine && !is_free && model.spin.speed + (request.speeds.empty() ? 0.0 : request.speeds.back()) > 0.0)
    throw InputError({.key = "--rpm"}, "a turbine that is parked cannot spin; remove turbine.state");
  if (model.turbine && (!model.turbine->has_wind || !request.speeds.empty()))
    take_out_of_the_wind(model, request.speeds.empty());
  const bool spins = std::ranges::any_of(request.speeds, [](double speed) { return speed > 0.0; });
  if (spins && (norm(model.spin.axis) == 0.0 || (std::ranges::none_of(model.beams, &Beam::spins) &&
                                                 std::ranges::none_of(model.bodies, &Body::spins)))) {
    throw InputError(where,
                     "--rpm needs parts that spin, and their axis; add a line such as 'initial: {spin: {about: [1, 0, "
                     "0], speed: 1}}'");
  }
  prepare_for_modes(model, spins || is_free || model.spin.speed > 0.0);
  return model;
}

/// A support feels the rotor's imbalance and its passing blades. A blade feels every harmonic.
std::vector<int> harmonics_of(const Symmetry& symmetry, const ModeSet& set) {
  const int blades = symmetry.rings.empty() ? 1 : static_cast<int>(symmetry.rings[0].size());
  if (set.is_in_fixed_frame && blades > 1) return {1, blades, 2 * blades, 3 * blades};
  return {1, 2, 3, 4, 5, 6};
}

}  // namespace

std::optional<Failure> study_modes(const Model& model, const ModesRequest& request, const std::string& solver,
                                   const Communicator& ranks, const Location& where, ModalResults& results) {
  constexpr int followed_beyond = 3;
  results = {subject_of(model, request, where),
             model.analysis.type == Analysis::Type::buckling && request.only.empty()};
  if (results.is_buckling && request.speeds.size() > 1)
    throw InputError({.key = "--rpm"}, "buckling takes one speed; give one, or set analysis.type to modes");
  Ensemble ensemble;
  ensemble.add(results.model, results.model.turbine ? TurbineGauges::probes(results.model) : Probes{});
  Plant plant(ensemble, solver, ranks);
  Simulation& simulation = plant.simulation();
  ModalAnalysis analysis(simulation, solver, where);
  const std::size_t points = std::max<std::size_t>(request.speeds.size(), 1);
  for (std::size_t k = 0; k < points; ++k) {
    if (k > 0) simulation.head_for(0, {1.0, request.speeds[k]});
    plant.settle();
    results.statistics = simulation.statistics(0);
    if (std::optional<Failure> failure = simulation.failure(0)) {
      if (!request.speeds.empty()) failure->message = words("at ", request.speeds[k] / rpm, " rpm: ", failure->message);
      return failure;
    }
    ModeSet set = results.is_buckling ? analysis.buckling(request.count)
                                      : analysis.vibration(request.count + (points > 1 ? followed_beyond : 0));
    if (set.modes.empty()) {
      throw InputError(
          where,
          results.is_buckling
              ? "no multiple of these loads buckles the structure; check that they compress or bend it"
              : "the model has no modes; give mass to the parts that can move, or less damping if they only creep");
    }
    results.harmonics = request.harmonics.empty() ? harmonics_of(analysis.symmetry(), set) : request.harmonics;
    results.campbell.add(std::move(set), request.count);
  }
  if (request.wants_matrices) results.matrices = analysis.matrices();
  return std::nullopt;
}

}  // namespace samara
