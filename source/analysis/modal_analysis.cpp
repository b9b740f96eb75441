#include "analysis/modal_analysis.hpp"

#include <algorithm>

#include "analysis/engine.hpp"
#include "analysis/linearisation.hpp"
#include "modal/labels.hpp"
#include "modal/shapes.hpp"
#include "model/survey.hpp"
#include "runtime/words.hpp"
#include "solve/pencil_solver.hpp"
#include "system/modal_tuning.hpp"

namespace samara {
namespace {

/// Modes beyond those that are asked for, so that the last ones' equals are found too.
constexpr int spare_modes = 2;

bool is_zero(const Vec6& a) { return dot(a, a) == 0.0; }

/// No dampers, and no loads that lack a potential: those that follow, moments, and the wind.
bool conserves_energy(const Model& model) {
  using std::ranges::all_of;
  const auto is_dead_force = [](const Vec6& load) { return norm(load.angular) == 0.0; };
  return !model.turbine &&
         all_of(model.shapes,
                [](const BeamShape& shape) { return is_zero(shape.damping) && shape.modal_damping.empty(); }) &&
         all_of(model.joints,
                [](const Joint& joint) { return joint.turn_law.damping + joint.slide_law.damping == 0.0; }) &&
         all_of(model.springs, [](const AxialSpring& spring) { return spring.damping == 0.0; }) &&
         all_of(model.bushings, [](const Bushing& bushing) { return all_of(bushing.damping.rows, is_zero); }) &&
         all_of(model.point_loads, [&](const PointLoad& load) { return !load.follows && is_dead_force(load.load); }) &&
         all_of(model.distributed_loads,
                [&](const DistributedLoad& load) { return !load.follows && all_of(load.loads, is_dead_force); });
}

bool has_springs_to_the_rotor(const Model& model) {
  const auto crosses = [&](const auto& link) { return spins(model, link.between[0]) != spins(model, link.between[1]); };
  return std::ranges::any_of(model.springs, crosses) || std::ranges::any_of(model.bushings, crosses);
}

/// The weight across the axis, which the rotor's parts no longer feel, goes onto its hub.
void load_hub(Model& model, const Place& hub) {
  std::vector<Place> parts;
  parts.reserve(model.beams.size() + model.bodies.size());
  for (int k = 0; k < std::ssize(model.beams); ++k) parts.push_back({Place::Kind::beam, k});
  for (int k = 0; k < std::ssize(model.bodies); ++k) parts.push_back({Place::Kind::body, k});
  std::erase_if(parts, [&](const Place& part) { return !spins(model, part); });
  const PartSurvey rotor = survey_of_parts(model, parts);
  const Vec3& axis = model.spin.axis;
  model.point_loads.push_back({hub,
                               model.spin.centre + dot(rotor.centre - model.spin.centre, axis) * axis,
                               {rotor.mass * (model.gravity - dot(model.gravity, axis) * axis), {}}});
}

}  // namespace

void prepare_for_modes(Model& model, bool spins) {
  Analysis& analysis = model.analysis;
  if (analysis.type != Analysis::Type::dynamics) analysis.start = analysis.end;
  analysis.type = Analysis::Type::modes;
  analysis.start_in_equilibrium = true;
  analysis.averages_azimuth = spins;
  if (const std::optional<Bearing> bearing = find_bearing(model); bearing && spins) load_hub(model, bearing->hub);
}

struct ModalAnalysis::Parts {
  Parts(Engine& simulation, const std::string& solver, Location location)
      : engine(simulation),
        mesh(engine.system.mesh()),
        model(engine.system.ensemble().member(0)),
        where(std::move(location)),
        symmetry(find_symmetry(mesh)),
        linearisation(engine.system),
        pencils(linearisation.multipliers(), solver, mesh.nodes(), engine.system.ranks()) {
    for (const BeamShape& shape : model.shapes) length = std::max(length, shape.axis->length());
  }

  /// Leaves the modes to be found.
  ModeSet look() {
    const LoadStepper& loading = engine.members[0].loading;
    tune_modal_damping(engine.system, {loading.at_rest()});
    linearisation.look_at(loading.at_rest());
    return {loading.spin().speed, false, engine.system.node_motions()};
  }

  Pencil pencil(ModeSet& set) {
    const bool has_bearing = find_bearing(model).has_value();
    if (has_bearing && set.speed > 0.0 && !symmetry.flaw.empty()) {
      throw InputError(where,
                       words("the rotor spins on a flexible support, but ", symmetry.flaw,
                             ". Its equations then change with the azimuth, and it has no modes; take it at rest with "
                             "--rpm 0, or one blade with --only NAME"));
    }
    set.is_in_fixed_frame = symmetry.flaw.empty() && (has_bearing || has_springs_to_the_rotor(model));
    Pencil result = linearisation.pencil();
    result.conserves_energy = conserves_energy(model);
    result.is_still = set.speed == 0.0 && !model.turbine;
    const auto is_bearing = [&](const Joint& joint) { return is_free_bearing(model, joint); };
    if (model.analysis.averages_azimuth && std::ranges::count_if(model.joints, is_bearing) == 1 &&
        !has_springs_to_the_rotor(model)) {
      const std::array<Place, 2>& sides = std::ranges::find_if(model.joints, is_bearing)->between;
      linearisation.free_spin(result, sides[spins(model, sides[0]) ? 0 : 1]);
    }
    if (set.is_in_fixed_frame && set.speed > 0.0) linearisation.fix_frame(result, symmetry);
    return result;
  }

  void describe(const std::optional<std::vector<Eigenpair>>& pairs, Mat weight, int count, bool is_buckling,
                ModeSet& set) const {
    static Label label = "samara::describe_modes";
    const Region region(label);
    if (!pairs)
      throw InputError(where, "some part can move without any stiffness or mass against it; hold it, or give it mass");
    const Multiplier multiplier(weight);
    for (const Eigenpair& pair : *pairs) {
      set.modes.push_back({pair.value, linearisation.in_global_axes(pair.vector, false),
                           linearisation.in_global_axes(multiplier(weight, pair.vector), true)});
    }
    const Energies energies(mesh, symmetry, set.state);
    separate_equal_modes(model, symmetry, energies, set.modes);
    set.modes.resize(std::min<std::size_t>(set.modes.size(), count));
    for (Mode& mode : set.modes) normalise(mode, length);
    label_modes(mesh, symmetry, energies, is_buckling, set);
  }

  Engine& engine;
  const Mesh& mesh;
  const Model& model;
  Location where;
  Symmetry symmetry;
  Linearisation linearisation;
  PencilSolver pencils;
  double length = 1e-3;  // Of the longest beam. Without any, displacements count for more than turns.
};

ModalAnalysis::ModalAnalysis(Simulation& simulation, const std::string& solver, Location where)
    : parts_(std::make_unique<Parts>(simulation.engine(), solver, std::move(where))) {}

ModalAnalysis::~ModalAnalysis() = default;

const Symmetry& ModalAnalysis::symmetry() const { return parts_->symmetry; }

ModeSet ModalAnalysis::vibration(int count) {
  Parts& p = *parts_;
  ModeSet set = p.look();
  const Pencil pencil = p.pencil(set);
  p.describe(p.pencils.vibration(pencil, count + spare_modes), pencil.mass, count, false, set);
  return set;
}

ModeSet ModalAnalysis::buckling(int count) {
  // The stiffness is linear in the factor. A large one keeps the digits of a small load's share.
  constexpr double large = 1e8;
  Parts& p = *parts_;
  ModeSet set = p.look();
  const Matrix material = p.linearisation.stiffness(0.0);
  const Matrix geometric = p.linearisation.stiffness(large);
  add_to(geometric, -1.0, material);
  check(MatScale(geometric, 1.0 / large));
  p.describe(p.pencils.buckling(material, geometric, count + spare_modes), material, count, true, set);
  return set;
}

LinearModel ModalAnalysis::matrices() {
  ModeSet set = parts_->look();
  return parts_->linearisation.in_global_axes(parts_->pencil(set));
}

}  // namespace samara
