// A validator that is given config/samara.schema.json accepts right models, and refuses wrong ones.

#include <fmt/format.h>

#include "program/schema_examples.hpp"
#include "support/callers.hpp"

namespace samara::test::schemas {
namespace {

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

}  // namespace samara::test::schemas
