// The keys of a turbine that say how it is operated: its state, its controller and its actuator.

#include <fmt/format.h>

#include <algorithm>

#include "io/text/fortran.hpp"
#include "io/windio/fields.hpp"
#include "io/yaml/turbine.hpp"

namespace samara::yaml {
namespace {

using windio::at;

/// windIO files seldom say what the generator loses, but ROSCO's input does, in percent.
std::optional<double> efficiency_in(std::string input) {
  use_line_feeds(input);
  for (std::size_t end = input.find("VS_GenEff"); end != std::string::npos;
       end = input.find("VS_GenEff", input.find('\n', end))) {
    const std::size_t start = input.rfind('\n', end) + 1;
    const std::vector<std::string> words = split_words(std::string_view(input).substr(start, end - start));
    if (words.size() == 2 && words[1] == "!" && parse_number(words[0]) > 1.0 && parse_number(words[0]) <= 100.0)
      return 0.01 * *parse_number(words[0]);
  }
  return std::nullopt;
}

}  // namespace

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
  std::string input;
  if (entry.is_map()) {
    for (const Node::Child& child : entry.node()->children) choice.settings[child.key] = entry[child.key].text();
    choice.name = entry["name"] ? choice.settings.extract("name").mapped() : (entry["library"] ? "discon" : "builtin");
    if (entry["library"] && entry["library"].text().find_first_of("/\\") != std::string::npos)
      choice.settings["library"] = std::filesystem::absolute(reader_.path(entry["library"])).string();
    if (entry["input"]) {
      choice.settings["input"] = std::filesystem::absolute(reader_.path(entry["input"])).string();
      input = read_file(choice.settings["input"], entry["input"].where(), reader_.job.inputs);
    } else if (Inputs unused; choice.name == "discon" && std::filesystem::is_regular_file("DISCON.IN")) {
      input = read_file("DISCON.IN", entry.where(), unused);
    }
  }
  // A library has its own actuator, if it wants one.
  if (choice.name == "discon") turbine_.actuator_frequency = 0.0;
  std::optional<double> efficiency = efficiency_in(std::move(input));
  if (!efficiency) efficiency = design_->generator_efficiency;
  if (!efficiency && !entry_["generator_efficiency"])
    reader_.job.notes.emplace_back(
        "no file gives the generator's efficiency, so it is 0.96; turbine.generator_efficiency sets it");
  turbine_.generator_efficiency = entry_["generator_efficiency"].fraction(efficiency.value_or(0.96));
  if (turbine_.generator_efficiency == 0.0) entry_["generator_efficiency"].fail("it must be above zero");
}

}  // namespace samara::yaml
