#include "io/yaml/turbine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/limits.hpp"
#include "io/windio/fields.hpp"

namespace samara::yaml {
namespace {

using windio::at;

/// The lines of a change are not those of the windIO file.
Tree without_lines(const Tree& tree) {  // NOLINT(misc-no-recursion): the depth is limited.
  Node node = *tree;
  node.line = 0;
  for (Node::Child& child : node.children) child = {child.key, 0, without_lines(child.node)};
  return std::make_shared<Node>(std::move(node));
}

/// The windIO file's design, with the values of `changes` at their dotted paths. A later change wins.
std::shared_ptr<const windio::Design> read_design(Reader& reader, const Entry& name, const Entry& changes, int strips) {
  if (changes && !changes.is_map()) changes.fail("give dotted paths into the windIO file, with their new values");
  const std::vector<Node::Child> all = changes ? changes.node()->children : std::vector<Node::Child>();
  const auto place_of = [&](const Node::Child& change) {
    return change.key_line > 0 ? Location{reader.file().string(), change.key_line, "turbine.changes." + change.key}
                               : Location{reader.file().string() + " (as set)", 0, change.key};
  };
  const std::filesystem::path file = reader.path(name);
  Tree tree = reader.files.tree(file, name.where(), reader.job.inputs);
  for (const Node::Child& change : all)
    tree = with_value(tree, change.key, without_lines(change.node), place_of(change));
  auto design = reader.files.design(tree, file, strips);
  for (const Node::Child& change : all) {
    // An item that + adds to a list has no path of its own here.
    if (!design->used_changes.contains(change.key) && change.key.find('+') == std::string::npos)
      throw InputError(place_of(change),
                       "this change would do nothing, since samara does not use that key of this windIO file; check "
                       "its spelling, and that no other key there takes its place");
  }
  for (const std::string& note : design->notes) reader.job.notes.push_back(file.string() + ": " + note);
  return design;
}

Aerodynamics read_aerodynamics(const Entry& entry) {
  const bool tower = entry["tower_influence"].flag(true);
  return {entry["density"].not_negative(Aerodynamics().density),
          entry["induction"].flag(true),
          entry["tip_loss"].flag(true),
          entry["hub_loss"].flag(true),
          entry["skew"].flag(true),
          entry["dynamic_inflow"].flag(true),
          entry["unsteady"].flag(true),
          tower,
          entry["tower_drag"].flag(tower),
          entry["in_modes"].flag(false)};
}

}  // namespace

Tree model_of_windio(const std::filesystem::path& file) {
  return Value::map({{"samara", 1}, {"turbine", Value::map({{"windio", file.filename().string()}})}}).tree();
}

TurbineReader::TurbineReader(Reader& reader, const Tree& model)
    : reader_(reader), model_(model), entry_(Entry(*model, reader.file().string())["turbine"]) {
  entry_.allow({"windio", "changes", "own_structure", "wind", "state", "rpm", "pitch", "pitch_deg", "azimuth",
                "azimuth_deg", "yaw", "yaw_deg", "blades", "tower", "aerodynamics", "controller", "pitch_actuator",
                "generator_efficiency"});
  for (const char* beam : {"blades", "tower"}) entry_[beam].allow({"order", "elements", "damping", "scale"});
  entry_["aerodynamics"].allow({"density", "strips", "induction", "tip_loss", "hub_loss", "skew", "dynamic_inflow",
                                "unsteady", "tower_influence", "tower_drag", "in_modes"});
  design_ = read_design(reader, entry_["windio"], at(entry_, "changes"),
                        entry_["aerodynamics"]["strips"].whole(4, limits::strips, 24));
  turbine_ = design_->turbine;
  turbine_.yaw = entry_.angle("yaw", 0.0);
  turbine_.azimuth = entry_.angle("azimuth", 0.0);
  layout_.emplace(*design_, turbine_.yaw, turbine_.azimuth);
  read_wind(at(entry_, "wind"));
  read_operation();
}

Tree TurbineReader::expanded() const {
  Tree tree = model_;
  const Location where = entry_.where();
  const auto suggest = [&](const std::string& path, const Value& value) {
    if (!at(Entry(*tree, where.file), path)) tree = with_value(tree, path, value.tree(), where);
  };
  suggest("gravity", Vec3{0.0, 0.0, -9.81});
  for (const auto& [key, value] : Value::Keys{{"type", "dynamic"}, {"step", 0.02}, {"end", 60}, {"tolerance", 1e-7}})
    suggest("analysis." + key, value);
  if (!Entry(*tree, where.file)["statistics"].is_scalar()) suggest("statistics.from", 0);
  if (entry_["own_structure"].flag(false)) {
    entry_.forbid({"blades", "tower"}, "beside own_structure; change the beams themselves");
    return tree;
  }
  Entry(*model_, where.file).forbid({"initial"}, "beside turbine, which has the keys rpm, pitch and azimuth for that");
  for (const auto& [key, value] : windio::structure_of(*design_, *layout_, child_of(model_, "turbine"),
                                                       turbine_.state == Turbine::State::parked)) {
    Node joined = *value.tree();
    static_cast<void>(Entry(*model_, where.file)[key].items());
    if (const Tree own = child_of(model_, key))
      joined.children.insert(joined.children.end(), own->children.begin(), own->children.end());
    tree = with_value(tree, key, std::make_shared<Node>(std::move(joined)), where);
  }
  return tree;
}

void TurbineReader::find_parts(Rotor& rotor) {
  const Model& model = reader_.job.model;
  const auto index_of = [&](const std::string& name, Named::Kind kind) {
    const Named* named = reader_.find(name);
    if (named == nullptr || named->kind != kind)
      entry_["own_structure"].fail(
          fmt::format("the model has no {} named {}; start from the model that 'samara check -o' writes",
                      kind == Named::Kind::joint ? "joint" : "such part", name));
    return named->first;
  };
  const auto driven = [&](const std::string& name) {
    const int joint = index_of(name, Named::Kind::joint);
    if (model.joints[joint].drive == none)
      throw InputError(model.joints[joint].where, "the turbine drives this joint; make it revolute, with 'angle: 0'");
    return joint;
  };
  for (int k = 1; k <= design_->blades; ++k) {
    rotor.blades.push_back(index_of(fmt::format("blade{}", k), Named::Kind::beam));
    turbine_.pitch_joints.push_back(driven(fmt::format("pitch{}", k)));
  }
  rotor.tower = index_of("tower", Named::Kind::beam);
  rotor.hub = index_of("hub", Named::Kind::body);
  turbine_.nacelle = index_of("nacelle", Named::Kind::body);
  turbine_.yaw_joint = driven("yaw");
  turbine_.shaft_joint = index_of("shaft", Named::Kind::joint);
  turbine_.generator_joint = index_of("bearing", Named::Kind::joint);
  const Joint& bearing = model.joints[turbine_.generator_joint];
  if (turbine_.state == Turbine::State::parked ? bearing.turning != Turning::locked : bearing.turn_law.factor == none)
    throw InputError(
        bearing.where,
        "make this joint revolute, with 'angle: 0' if the turbine is parked, and otherwise with 'torque: 0'");
  if (!model.bodies[rotor.hub].spins || !model.analysis.start_in_equilibrium)
    entry_["own_structure"].fail(
        "the model needs initial.spin, about the shaft and through the apex, and 'initial.shape: equilibrium'");
}

void TurbineReader::check_attitude(const Rotor& rotor) const {
  const auto check = [&](const std::string& key, double said, double found) {
    if (std::abs(std::remainder(said - found, 2.0 * std::numbers::pi)) > windio::degree)
      entry_.angular(key).first.fail(
          fmt::format("the model's own structure is drawn at {:.4g} degrees, and this key does not turn it; make them "
                      "agree, or write the model again with 'samara check -o'",
                      found / windio::degree));
  };
  check("yaw", turbine_.yaw, std::atan2(rotor.axis.y, rotor.axis.x));
  const Vec3 span = -rotate(reader_.job.model.joints[turbine_.pitch_joints[0]].pose.orientation, unit_vector(0));
  const Vec3 side = cross(rotor.axis, unit_vector(2));
  check("azimuth", turbine_.azimuth, std::atan2(dot(span, side), dot(span, cross(side, rotor.axis))));
}

void TurbineReader::attach() {
  Job& job = reader_.job;
  Model& model = job.model;
  wind_.factor = static_cast<int>(model.factors.size());
  model.factors.insert(model.factors.end(), std::move_iterator(wind_tables_.begin()),
                       std::move_iterator(wind_tables_.end()));
  Rotor& rotor = model.rotors.emplace_back(Rotor{.apex = model.spin.centre,
                                                 .axis = model.spin.axis,
                                                 .blade_strips = design_->blade_strips,
                                                 .tower_strips = design_->tower_strips,
                                                 .aerodynamics = read_aerodynamics(entry_["aerodynamics"]),
                                                 .wind = wind_});
  find_parts(rotor);
  check_attitude(rotor);
  turbine_.has_wind = wind_speed_.has_value();
  model.turbine = turbine_;
  if (wind_.field) check_field(entry_["wind"]["file"]);
  // The steady state is the first row of a dynamic run.
  if (model.analysis.type != Analysis::Type::dynamics) model.analysis.end = 0.0;
  if (model.analysis.type == Analysis::Type::statics) model.analysis.type = Analysis::Type::dynamics;
}

std::string standalone_model(const Tree& expanded, const std::filesystem::path& file) {
  Node turbine = *child_of(with_value(expanded, "turbine.own_structure", Value("true").tree(), {}), "turbine");
  std::erase_if(turbine.children,
                [](const Node::Child& child) { return child.key == "blades" || child.key == "tower"; });
  return fmt::format(
      "# The turbine of {}, with its structure spelt out.\n# Its aerodynamics and ratings still come from the windIO "
      "file.\n{}",
      file.filename().string(),
      to_yaml(*with_value(expanded, "turbine", std::make_shared<Node>(std::move(turbine)), {})));
}

}  // namespace samara::yaml
