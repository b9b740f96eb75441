// config/samara.schema.json says what the reader does.

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "io/study.hpp"
#include "runtime/input_error.hpp"
#include "support/callers.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;
using Set = std::set<std::string>;

constexpr const char* schema_file = "config/samara.schema.json";

/// Prints a line for each file that the schema refuses. PyYAML follows YAML 1.1, in which 1e9 is text and 0:12:25 a
/// number, so it is given the rules of YAML 1.2, which editors follow.
constexpr const char* validator = R"(
import json, re, sys, jsonschema, yaml
class Loader(yaml.SafeLoader):
    yaml_implicit_resolvers = {}
for tag, form in [("null", "~|null|Null|NULL|"), ("bool", "true|True|TRUE|false|False|FALSE"), ("merge", "<<"),
                  ("int", "[-+]?[0-9]+"), ("float", r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")]:
    Loader.add_implicit_resolver("tag:yaml.org,2002:" + tag, re.compile(f"(?:{form})$"), None)
Loader.add_constructor("tag:yaml.org,2002:int", lambda loader, node: int(node.value))
schema = json.load(open(sys.argv[1], "rb"))
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[2:]:
    with open(name, "rb") as file:
        model = json.load(file) if name.endswith(".json") else yaml.load(file, Loader)
    error = jsonschema.exceptions.best_match(jsonschema.Draft7Validator(schema).iter_errors(model))
    if error:
        print(f"{name}: {'.'.join(map(str, error.absolute_path))}: {error.message[:200]}")
)";

/// Between them, these two have every kind of map.
constexpr const char* mechanism = R"({
  "samara": 1,
  "bodies": [{"name": "a", "position": [0, 0, 0], "orientation": {"about": [0, 0, 1], "angle": 1}},
             {"name": "b", "position": [1, 0, 0], "copies": {"count": 2, "about": [0, 0, 1]}}],
  "beams": [{"name": "beam", "axis": [[0, 0, 0], [1, 0, 0]], "normal": [0, 1, 0], "order": 1,
             "quadrature": "trapezoidal", "damping": {"modal": [0.01]}, "scale": {},
             "sections": [{"stiffness": [1, 1, 1, 1, 1, 1], "mass": [1, 1, 1, 2, 1, 1]}]}],
  "joints": [{"name": "j0", "type": "rigid", "between": ["ground", "a"]},
             {"name": "j1", "type": "spherical", "between": ["ground", "a"]},
             {"name": "j2", "type": "revolute", "between": ["ground", "a"], "axis": [1, 0, 0]},
             {"name": "j3", "type": "prismatic", "between": ["ground", "a"], "axis": [1, 0, 0]},
             {"name": "j4", "type": "cylindrical", "between": ["ground", "a"], "axis": [1, 0, 0],
              "turn": {}, "slide": {}},
             {"name": "j5", "type": "universal", "between": ["ground", "a"], "axis": [1, 0, 0],
              "second_axis": [0, 1, 0]},
             {"name": "j6", "type": "prescribed", "between": ["ground", "a"]}],
  "springs": [{"between": ["a", "beam.tip"], "stiffness": 1}],
  "bushings": [{"between": ["a", "beam@0.5"], "stiffness": [1, 1, 1, 1, 1, 1]}],
  "loads": [{"at": "a", "force": [1, 0, 0], "factor": {"file": "table.csv"}},
            {"along": "beam", "force": [1, 0, 0]},
            {"along": "beam", "stations": [{"at": 0, "force": [1, 0, 0]}, {"at": 1, "force": [1, 0, 0]}]}],
  "initial": {"spin": {"about": [0, 0, 1], "speed": 1}},
  "analysis": {"type": "dynamic", "step": 1, "end": 1},
  "statistics": {}
})";
constexpr const char* turbine = R"({
  "samara": 1,
  "turbine": {"windio": "turbine.yaml", "wind": {"speed": 8}, "blades": {}, "tower": {}, "aerodynamics": {},
              "pitch_actuator": {"frequency": 6}}
})";

/// A map of those models, and the schema's definition of it.
struct Example {
  const char* definition;
  const char* place;

  [[nodiscard]] Json model() const {
    return Json::parse(std::string_view(place).starts_with("/turbine") ? turbine : mechanism);
  }
  [[nodiscard]] Pointer in_schema() const {
    return *definition == '\0' ? Pointer() : Pointer("/definitions") / definition;
  }
  /// The model with one value of the map replaced.
  [[nodiscard]] Json with(const std::string& key, const Json& value) const {
    Json changed = model();
    changed.at(Pointer(place))[key] = value;
    return changed;
  }
};

constexpr Example examples[] = {{"", ""},
                                {"body", "/bodies/0"},
                                {"rotation", "/bodies/0/orientation"},
                                {"copies", "/bodies/1/copies"},
                                {"beam", "/beams/0"},
                                {"section", "/beams/0/sections/0"},
                                {"damping_ratios", "/beams/0/damping"},
                                {"scale", "/beams/0/scale"},
                                {"plain_joint", "/joints/0"},
                                {"plain_joint", "/joints/1"},
                                {"revolute_joint", "/joints/2"},
                                {"prismatic_joint", "/joints/3"},
                                {"cylindrical_joint", "/joints/4"},
                                {"turn", "/joints/4/turn"},
                                {"slide", "/joints/4/slide"},
                                {"universal_joint", "/joints/5"},
                                {"prescribed_joint", "/joints/6"},
                                {"spring", "/springs/0"},
                                {"bushing", "/bushings/0"},
                                {"load", "/loads/0"},
                                {"load", "/loads/1"},
                                {"table_file", "/loads/0/factor"},
                                {"load_station", "/loads/2/stations/0"},
                                {"initial", "/initial"},
                                {"spin", "/initial/spin"},
                                {"analysis", "/analysis"},
                                {"statistics", "/statistics"},
                                {"turbine", "/turbine"},
                                {"wind", "/turbine/wind"},
                                {"turbine_beam", "/turbine/blades"},
                                {"turbine_beam", "/turbine/tower"},
                                {"aerodynamics", "/turbine/aerodynamics"},
                                {"pitch_actuator", "/turbine/pitch_actuator"}};

/// Reads models beside the files that they name.
class Reading {
public:
  Reading() {
    folder_.write("table.csv", "time,value\n0,0\n1,1\n");
    folder_.write("turbine.yaml", read_text(small_turbine));
  }

  /// The reader's complaint, or nothing.
  [[nodiscard]] std::string error(const Json& model) const {
    try {
      static_cast<void>(Study(folder_ / "model.yaml", {}, {}, model.dump()).job());
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

private:
  Folder folder_;
};

const Json& schema() {
  static const Json whole = Json::parse(read_text(schema_file));
  return whole;
}

/// What a message lists from `lead` to the end of that line.
Set listed_after(const std::string& message, const std::string& lead) {
  const std::size_t at = message.find(lead);
  if (at == std::string::npos) return {};
  Words words;
  boost::split(words, message.substr(at + lead.size(), message.find('\n', at) - at - lead.size()),
               [](char c) { return c == ','; });
  for (std::string& word : words) boost::trim(word);
  return {words.begin(), words.end()};
}

std::string joined(const Set& words) { return fmt::format("{}", fmt::join(words, ", ")); }

Set keys_of(const Json& map) {
  Set keys;
  for (const auto& item : map.at("properties").items()) keys.insert(item.key());
  return keys;
}

/// Where the schema has a map that refuses other keys.
Set closed_maps() {
  Set places;
  const Json flat = schema().flatten();
  for (const auto& item : flat.items()) {
    const Pointer pointer(item.key());
    if (pointer.back() == "additionalProperties" && item.value() == false)
      places.insert(pointer.parent_pointer().to_string());
  }
  return places;
}

/// The forms that a key's value may take, with references followed. Joints share the rules of their common keys.
std::vector<Json> forms_of(const Example& example, const std::string& key) {
  const Json& own = schema().at(example.in_schema() / "properties" / key);
  std::vector<Json> forms{own == true ? schema().at(Pointer("/definitions/joint/properties") / key) : own};
  for (std::size_t k = 0; k < forms.size(); ++k) {
    if (forms[k].contains("$ref")) forms.push_back(schema().at(Pointer(forms[k]["$ref"].get<std::string>().substr(1))));
    for (const Json& form : forms[k].value("anyOf", Json::array())) forms.push_back(form);
  }
  return forms;
}

template <class Check>
void for_each_key(const Check& check) {
  for (const Example& example : examples) {
    for (const std::string& key : keys_of(schema().at(example.in_schema()))) {
      INFO(std::string(example.place), "/", key);
      check(example, key);
    }
  }
}

bool has_validator() {
  static const bool is_there = python({"-c", "import jsonschema, yaml"}).status == 0;
  if (!is_there) MESSAGE("skipped: this needs python3-jsonschema and python3-yaml");
  return is_there;
}

/// A line for each of the files that the schema refuses.
std::string refusals(const Words& files) {
  Words command = python_command({"-c", validator, schema_file});
  command.insert(command.end(), files.begin(), files.end());
  const Outcome outcome = execute(command);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.output);
  return outcome.output;
}

Words models_in(const std::filesystem::path& folder) {
  Words files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    if ((file.extension() == ".yaml" || file.extension() == ".yml") &&
        ("\n" + read_text(file)).find("\nsamara:") != std::string::npos)
      files.push_back(file.string());
  }
  REQUIRE(!files.empty());
  return files;
}

}  // namespace

TEST_CASE("each map of the schema has the keys that the reader allows there") {
  const Reading reading;
  Set compared{"/definitions/builtin_controller", "/definitions/discon_controller"};  // By the next test.
  for (const Example& example : examples) {
    INFO(std::string(example.place));
    REQUIRE(reading.error(example.model()) == "");
    CHECK(joined(listed_after(reading.error(example.with("unknown", 1)), "The keys here are:")) ==
          joined(keys_of(schema().at(example.in_schema()))));
    compared.insert(example.in_schema().to_string());
  }
  CHECK(joined(compared) == joined(closed_maps()));
}

TEST_CASE("the schema has the controllers and their settings") {
  const Json& definitions = schema().at("definitions");
  const auto complaint = [](const std::string& controller) {
    return attempt(turbine_model("wind: {speed: 8}, controller: " + controller), {"analysis.end=0.02"}).output;
  };
  const Set names = definitions.at(Pointer("/controller/anyOf/0/examples"));
  Set offered = listed_after(complaint("unknown"), "choose one of");
  offered.erase("or load yours with --plugin");
  CHECK(joined(offered) == joined(names));
  for (const std::string& name : names) {
    Set keys = listed_after(complaint("{name: " + name + ", unknown: 1}"), "takes:");
    keys.insert("name");
    CHECK(joined(keys) == joined(keys_of(definitions.at(name + "_controller"))));
  }
}

TEST_CASE("the reader has no map that the schema lacks") {
  const Reading reading;
  std::set<Set> known{{}};
  for (const std::string& place : closed_maps()) known.insert(keys_of(schema().at(Pointer(place))));
  const Json map{{"type", "rigid"}, {"unknown", 1}};  // The keys of a joint depend on its type.
  for_each_key([&](const Example& example, const std::string& key) {
    for (const Json& value : {map, Json::array({map})}) {
      const Set keys = listed_after(reading.error(example.with(key, value)), "The keys here are:");
      CHECK_MESSAGE(known.contains(keys), joined(keys));
    }
  });
}

TEST_CASE("each key has the reader's words, the reader's range of whole numbers, and a description") {
  const Reading reading;
  for_each_key([&](const Example& example, const std::string& key) {
    Set words;
    std::string range;
    bool is_described = false;
    for (const Json& form : forms_of(example, key)) {
      is_described |= form.contains("description");
      if (form.value("type", Json()) == "integer")
        range = fmt::format("{} to {}", form.at("minimum").dump(), form.at("maximum").dump());
      for (const Json& word : form.value("enum", Json::array())) {
        words.insert(word.is_string() ? word.get<std::string>() : word.dump());
        // Another word may call for other keys, so only a complaint about this key counts.
        const std::string error = reading.error(example.with(key, word));
        CHECK_MESSAGE(error.find(key + ": ") == std::string::npos, error);
      }
    }
    CHECK(is_described);
    const std::string error = reading.error(example.with(key, 0.5));
    CHECK(joined(listed_after(error, "whole number from")) == range);
    for (const std::string& word : listed_after(error, "Give one of:")) CHECK_MESSAGE(words.contains(word), word);
  });
}

TEST_CASE("the schema accepts whatever the reader accepts of some values for each key, or of its absence") {
  if (!has_validator()) return;
  const Json values = Json::parse(R"([null, "none", "free", "yes", "table.csv", -1, 0, 0.5, 30, {}, [], [0, 0, 1],
      [1, 0, 0, 0], [1, 1, 1, 1, 1, 1], [[0, 0], [1, 1]], [[0, 0, 0, 0]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]]])");
  const Reading reading;
  const Folder folder;
  Words files;
  const auto keep_if_read = [&](const Json& model) {
    if (reading.error(model).empty()) files.push_back(folder.write(fmt::format("{}.json", files.size()), model.dump()));
  };
  for_each_key([&](const Example& example, const std::string& key) {
    if (key == "controller") return;  // It is checked only when a run starts.
    for (const Json& value : values) keep_if_read(example.with(key, value));
    if (Json model = example.model(); model.at(Pointer(example.place)).erase(key) > 0) keep_if_read(model);
  });
  CHECK(files.size() > 300);
  CHECK(refusals(files) == "");
}

TEST_CASE("the schema refuses wrong models") {
  if (!has_validator()) return;
  const std::pair<const char*, const char*> faults[] = {{"/samara", "2"},
                                                        {"/gravity", "[0, -9.81]"},
                                                        {"/body", "[]"},
                                                        {"/bodies/0/name", R"("a.b")"},
                                                        {"/bodies/0/mass", "-1"},
                                                        {"/bodies/0/orientation/angle_deg", "30"},
                                                        {"/beams/0/order", "4.5"},
                                                        {"/beams/0/beamdyn", R"("blade.dat")"},
                                                        {"/beams/0/normal", "[0, 0, 0]"},
                                                        {"/beams/0/sections/0/stiffness", "[1, 1, 1, 1, 1]"},
                                                        {"/beams/0/damping", R"({"ratios": {"flap 1": 1}})"},
                                                        {"/joints/0/type", R"("hinge")"},
                                                        {"/joints/0/type", R"("revolute")"},
                                                        {"/joints/0/axis", "[1, 0, 0]"},
                                                        {"/joints/1/axis", "[1, 0, 0]"},
                                                        {"/joints/2/force", "1"},
                                                        {"/joints/3/torque", "1"},
                                                        {"/joints/4/speed", "1"},
                                                        {"/joints/4/turn", R"({"speed": 1, "stiffness": 1})"},
                                                        {"/joints/5/speed", "1"},
                                                        {"/joints/6/displacement", "[[0, 1]]"},
                                                        {"/springs/0/between", R"(["a"])"},
                                                        {"/loads/0/at", R"("beam.middle")"},
                                                        {"/loads/0/along", R"("beam")"},
                                                        {"/analysis", R"({"type": "dynamic", "end": 1})"},
                                                        {"/analysis", "{}"},
                                                        {"/sweep", R"({"analysis.end": 1})"},
                                                        {"/turbine/state", R"("running")"},
                                                        {"/turbine/wind", "{}"},
                                                        {"/turbine/aerodynamics/skew", "1"},
                                                        {"/turbine/controller", R"({"frequncy": 1})"},
                                                        {"/turbine/controller", R"({"name": "discon"})"}};
  const Folder folder;
  Words files;
  for (const auto& [place, value] : faults) {
    Json model = Example{"", place}.model();
    model[Pointer(place)] = Json::parse(value);
    files.push_back(folder.write(fmt::format("{}.json", files.size()), model.dump()));
  }
  const std::string output = refusals(files);
  for (std::size_t k = 0; k < files.size(); ++k)
    CHECK_MESSAGE(output.find(files[k]) != std::string::npos, fmt::format("{}: {}", faults[k].first, faults[k].second));
}

TEST_CASE("the schema accepts the tutorials, and a turbine that is spelt out") {
  if (!has_validator()) return;
  const Folder folder;
  check_refusal(samara({"check", small_turbine, "-o", folder / "still"}), 0, {});
  check_refusal(samara({"check", small_turbine, "-o", folder / "windy", "--wind", "8"}), 0, {});
  Words files = models_in("tutorials");
  files.insert(files.end(), {folder / "still/model.yaml", folder / "windy/model.yaml"});
  CHECK(refusals(files) == "");
}

CASES_TEST("the schema accepts the reference cases") {
  if (has_validator()) CHECK(refusals(models_in(case_path(""))) == "");
}

}  // namespace samara::test
