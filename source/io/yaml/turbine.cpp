#include "io/yaml/turbine.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>

#include "io/beamdyn/lines.hpp"
#include "io/limits.hpp"
#include "io/wind_files.hpp"
#include "io/windio/fields.hpp"
#include "model/connections.hpp"

namespace samara::yaml {
namespace {

using windio::at;

/// The windIO file's tree, with the values of `changes` at their dotted paths.
Tree changed(Tree tree, const Entry& changes) {
  if (changes && !changes.is_map()) changes.fail("give dotted paths into the windIO file, with their new values");
  for (const Node::Child& change : changes ? changes.node()->children : std::vector<Node::Child>()) {
    Node value = *change.node;
    value.line = 0;  // Its line is not one of that file.
    tree = with_value(tree, change.key, std::make_shared<Node>(std::move(value)), changes[change.key].where());
  }
  return tree;
}

/// windIO files seldom say what the generator loses, but ROSCO's input does.
std::optional<double> efficiency_in(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::string text = read_file(file, named_at, inputs);
  for (std::size_t end = text.find("VS_GenEff"); end != std::string::npos; end = text.find("VS_GenEff", end + 1)) {
    const std::size_t start = text.find_last_of("\r\n", end) + 1;
    const std::vector<std::string> words = beamdyn::split_words(text.substr(start, end - start));
    if (words.size() == 2 && words[1] == "!" && parse_number(words[0]) > 1.0 && parse_number(words[0]) <= 100.0)
      return 0.01 * *parse_number(words[0]);
  }
  return std::nullopt;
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
  const std::filesystem::path file = reader.path(entry_["windio"]);
  const Tree tree =
      changed(reader.files.tree(file, entry_["windio"].where(), reader.job.inputs), at(entry_, "changes"));
  design_ = reader.files.design(tree, file, entry_["aerodynamics"]["strips"].whole(4, limits::strips, 24));
  for (const std::string& note : design_->notes) reader.job.notes.push_back(file.string() + ": " + note);
  turbine_ = design_->turbine;
  turbine_.yaw = entry_.angle("yaw", 0.0);
  turbine_.azimuth = entry_.angle("azimuth", 0.0);
  layout_.emplace(*design_, turbine_.yaw, turbine_.azimuth);
  read_wind(at(entry_, "wind"));
  read_operation();
}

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
  if (entry)
    wind_speed_ = wind_.field ? wind_.field->grid.mean_speed
                              : wind_tables_[wind::speed].at(0.0).value + wind_tables_[wind::gust].at(0.0).value;
}

void TurbineReader::read_wind_file(const Entry& entry) {
  const std::filesystem::path file = reader_.path(entry);
  if (boost::iequals(file.extension().string(), ".bts")) {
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

void TurbineReader::read_operation() {
  const Ratings& ratings = turbine_.ratings;
  if (at(entry_, "state")) {
    turbine_.state = static_cast<Turbine::State>(entry_["state"].choice({"operating", "idling", "parked"}));
  } else if (wind_speed_ && (*wind_speed_ < ratings.cut_in || *wind_speed_ > ratings.cut_out)) {
    turbine_.state = Turbine::State::idling;
    reader_.job.notes.push_back(
        fmt::format("the turbine runs from {:g} to {:g} m/s, so it idles with its blades feathered; turbine.state "
                    "chooses otherwise",
                    ratings.cut_in, ratings.cut_out));
  }
  if (turbine_.state == Turbine::State::parked) entry_.forbid({"rpm"}, "to a turbine that is parked");
  if (entry_["rpm"]) turbine_.speed = rpm * entry_["rpm"].not_negative();
  if (entry_.angular("pitch").first) turbine_.pitch = entry_.angle("pitch");
  if (std::abs(turbine_.pitch.value_or(0.0)) > std::numbers::pi)
    entry_.angular("pitch").first.fail("that is more than half a turn; pitch_deg takes degrees");
  read_controller(entry_["controller"]);

  if (const Entry actuator = entry_["pitch_actuator"]; actuator.is_word("none")) {
    turbine_.actuator_frequency = 0.0;
  } else if (actuator) {
    actuator.allow({"frequency", "damping"});
    turbine_.actuator_frequency = actuator["frequency"].positive();
    turbine_.actuator_damping = actuator["damping"].positive(0.7);
  }
}

void TurbineReader::read_controller(const Entry& entry) {
  ControllerChoice& choice = turbine_.controller = {entry.is_scalar() ? entry.text() : "builtin", entry.where()};
  if (entry && !entry.is_scalar() && !entry.is_map())
    entry.fail("give a name, or keys such as {library: libdiscon.so, input: DISCON.IN}");
  std::optional<double> efficiency = design_->generator_efficiency;
  if (entry.is_map()) {
    for (const Node::Child& child : entry.node()->children) choice.settings[child.key] = entry[child.key].text();
    choice.name = entry["name"] ? choice.settings.extract("name").mapped() : (entry["library"] ? "discon" : "builtin");
    if (entry["library"] && entry["library"].text().find_first_of("/\\") != std::string::npos)
      choice.settings["library"] = std::filesystem::absolute(reader_.path(entry["library"])).string();
    if (entry["input"]) {
      choice.settings["input"] = std::filesystem::absolute(reader_.path(entry["input"])).string();
      if (const std::optional<double> own =
              efficiency_in(reader_.path(entry["input"]), entry["input"].where(), reader_.job.inputs))
        efficiency = own;
    }
  }
  // A library has its own actuator, if it wants one.
  if (choice.name == "discon") turbine_.actuator_frequency = 0.0;
  if (!efficiency && !entry_["generator_efficiency"])
    reader_.job.notes.emplace_back(
        "no file gives the generator's efficiency, so it is 0.96; turbine.generator_efficiency sets it");
  turbine_.generator_efficiency = entry_["generator_efficiency"].fraction(efficiency.value_or(0.96));
  if (turbine_.generator_efficiency == 0.0) entry_["generator_efficiency"].fail("it must be above zero");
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

void TurbineReader::attach() {
  Job& job = reader_.job;
  Model& model = job.model;
  wind_.factor = static_cast<int>(model.factors.size());
  model.factors.insert(model.factors.end(), wind_tables_.begin(), wind_tables_.end());
  Rotor& rotor = model.rotors.emplace_back(Rotor{.apex = model.spin.centre,
                                                 .axis = model.spin.axis,
                                                 .blade_strips = design_->blade_strips,
                                                 .tower_strips = design_->tower_strips,
                                                 .aerodynamics = read_aerodynamics(entry_["aerodynamics"]),
                                                 .wind = wind_});
  find_parts(rotor);
  turbine_.has_wind = wind_speed_.has_value();
  model.turbine = turbine_;
  if (wind_.field) check_field(entry_["wind"]["file"]);
  // The steady state is the first row of a dynamic run.
  if (model.analysis.type == Analysis::Type::statics) {
    model.analysis.type = Analysis::Type::dynamics;
    model.analysis.end = 0.0;
  }
  if (model.analysis.type != Analysis::Type::dynamics) model.analysis.end = 0.0;
}

std::string standalone_model(Tree expanded, const std::filesystem::path& file) {
  for (const char* path :
       {"turbine.windio", "turbine.wind.file", "turbine.controller.input", "turbine.controller.library"}) {
    const Entry top(*expanded, "");
    const std::string parent = std::string(path).substr(0, std::string(path).rfind('.'));
    if (!at(top, parent).is_map() || !at(top, path)) continue;
    const std::string name = at(top, path).text();
    if (!std::string_view(path).ends_with("library") || name.find('/') != std::string::npos)
      expanded =
          with_value(expanded, path,
                     Value(std::filesystem::absolute(path_from(file, name)).lexically_normal().string()).tree(), {});
  }
  Node turbine = *child_of(with_value(expanded, "turbine.own_structure", Value("true").tree(), {}), "turbine");
  std::erase_if(turbine.children,
                [](const Node::Child& child) { return child.key == "blades" || child.key == "tower"; });
  return "# A turbine with its structure spelt out. Its aerodynamics and ratings still come from the windIO file.\n" +
         to_yaml(*with_value(expanded, "turbine", std::make_shared<Node>(std::move(turbine)), {}));
}

}  // namespace samara::yaml
