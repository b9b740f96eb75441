#pragma once

// The schema, and models that have each of its maps.

#include <nlohmann/json.hpp>
#include <set>

#include "io/study.hpp"
#include "runtime/input_error.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test::schemas {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;
using Set = std::set<std::string>;

inline constexpr const char* schema_file = "config/samara.schema.json";

/// Between them, these two have every kind of map.
inline constexpr const char* mechanism = R"({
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
inline constexpr const char* turbine = R"({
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

inline constexpr Example examples[] = {{"", ""},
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

inline const Json& schema() {
  static const Json whole = Json::parse(read_text(schema_file));
  return whole;
}

inline Set keys_of(const Json& map) {
  Set keys;
  for (const auto& item : map.at("properties").items()) keys.insert(item.key());
  return keys;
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

}  // namespace samara::test::schemas
