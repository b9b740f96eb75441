#include "io/beamdyn/channel_names.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <string_view>

namespace samara::beamdyn {
namespace {

struct Stem {
  std::string_view text;
  std::string_view old_text;  ///< Of nodal channels, with b for the root's frame.
  Quantity quantity;
  const char* unit;
};

constexpr Stem stems[] = {{"td", "u", Quantity::deflection, "m"},
                          {"rd", "rd", Quantity::rotation, "-"},
                          {"abs", "p", Quantity::position, "m"},
                          {"tv", "v", Quantity::velocity, "m/s"},
                          {"rv", "w", Quantity::angular_velocity, "deg/s"},
                          {"ta", "a", Quantity::acceleration, "m/s^2"},
                          {"ra", "q", Quantity::angular_acceleration, "deg/s^2"},
                          {"f", "f", Quantity::force, "N"},
                          {"m", "m", Quantity::moment, "N-m"},
                          {"pf", "pf", Quantity::point_force, "N"},
                          {"pm", "pm", Quantity::point_moment, "N-m"},
                          {"df", "df", Quantity::distributed_force, "N/m"},
                          {"dm", "dm", Quantity::distributed_moment, "N-m/m"},
                          {"appliedf", "appliedf", Quantity::applied_force, "N"},
                          {"appliedm", "appliedm", Quantity::applied_moment, "N-m"}};

/// Takes the place off the front of `name`.
std::optional<int> take_place(std::string_view& name) {
  for (const auto& [word, place] :
       {std::pair{std::string_view("root"), ChannelMeaning::root}, {"tip", ChannelMeaning::tip}}) {
    if (!name.starts_with(word)) continue;
    name.remove_prefix(word.size());
    return place;
  }
  if (name.size() < 2 || name[0] != 'n' || name[1] < '1' || name[1] > '9') return std::nullopt;
  const int place = name[1] - '0';
  name.remove_prefix(2);
  return place;
}

std::optional<ChannelMeaning> parse_plain(std::string_view name, bool is_nodal) {
  const std::optional<int> place = is_nodal ? ChannelMeaning::root : take_place(name);
  if (!place || name.size() < 3) return std::nullopt;
  const int axis = name[name.size() - 2] - 'x';
  const char frame = name.back() == 'b' ? 'r' : name.back();
  if (axis < 0 || axis > 2 || (frame != 'r' && frame != 'g' && frame != 'l')) return std::nullopt;
  name.remove_suffix(2);
  for (const Stem& stem : stems) {
    if (name != stem.text && !(is_nodal && name == stem.old_text)) continue;
    if (name.starts_with("applied") && (is_nodal || place != ChannelMeaning::root)) return std::nullopt;
    return ChannelMeaning{stem.quantity, axis, frame, *place, 1.0, stem.unit};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ChannelMeaning> parse_channel(const std::string& name, bool is_nodal) {
  const std::string lower = boost::to_lower_copy(name);
  std::optional<ChannelMeaning> meaning = parse_plain(lower, is_nodal);
  if (meaning || lower.find_first_of("-_m") != 0) return meaning;
  // These prefixes change a channel's sign.
  meaning = parse_plain(std::string_view(lower).substr(1), is_nodal);
  if (meaning) meaning->sign = -1.0;
  return meaning;
}

}  // namespace samara::beamdyn
