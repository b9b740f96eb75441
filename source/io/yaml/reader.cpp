#include "io/yaml/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "io/limits.hpp"
#include "io/yaml/build.hpp"

namespace samara::yaml {

Pose Copies::pose(int k) const {
  const Quat turn = rotation_exp((2.0 * std::numbers::pi * k / count) * axis);
  return {-swing_of(turn, centre), turn};
}

Tree Reader::with_absolute_paths(Tree tree) const {
  for (const auto& [key, path] : paths_)
    tree = with_value(tree, key, Value(std::filesystem::absolute(path).lexically_normal().string()).tree(), {});
  return tree;
}

const Csv& Reader::table_file(const Entry& entry) {
  const std::filesystem::path file = path(entry);
  if (table_.rows.empty() || table_.file != file.string()) {
    Inputs unused;
    table_.rows.clear();
    table_ = read_csv(file, entry.where(), unused);
  }
  job.inputs.push_back(file);
  return table_;
}

std::vector<std::string> Reader::declare(const Entry& name, Named::Kind kind, std::size_t first, const Copies& copies,
                                         bool is_needed) {
  if (!name && !is_needed) return std::vector<std::string>(copies.count);
  const std::string& text = name.text();
  const auto is_control = [](unsigned char c) { return c < ' '; };
  if (text.empty() || text.size() > 200 || text.find_first_of(".@") != std::string::npos ||
      std::ranges::any_of(text, is_control)) {
    name.fail(fmt::format("{} cannot be a name; give one of up to 200 characters without '.' or '@'", in_quotes(text)));
  }
  if (text == "ground" || text == "energy" || text == "momentum")
    name.fail(fmt::format("'{}' has a meaning of its own; choose another name", text));
  const auto add = [&](const std::string& key, const Named& named) {
    if (!names_.emplace(key, named).second)
      name.fail(fmt::format("the name {} is taken; give each body, beam, joint and spring, and each copy, its own",
                            in_quotes(key)));
  };
  add(text, {kind, static_cast<int>(first), copies.is_given ? static_cast<int>(patterns_.size()) : none});
  if (!copies.is_given) return {text};
  patterns_.push_back(copies);
  std::vector<std::string> names;
  for (int k = 0; k < copies.count; ++k)
    add(names.emplace_back(text + std::to_string(k + 1)), {kind, static_cast<int>(first) + k});
  return names;
}

const Named* Reader::find(const std::string& name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? nullptr : &found->second;
}

const Named& Reader::part(const Entry& entry, const std::string& name) const {
  const Named* named = find(name);
  if (named != nullptr && named->kind <= Named::Kind::beam) return *named;
  std::vector<std::string_view> known{"ground"};
  for (const auto& [key, value] : names_) known.push_back(key);
  std::ranges::sort(known);
  entry.fail(
      fmt::format("there is no body or beam named {}.{} A place is ground, a body, BEAM.root, BEAM.tip or BEAM@0.35",
                  in_quotes(name), named == nullptr ? suggestion(name, known) : ""));
}

std::optional<double> station_of(const std::string& ending) {
  if (ending == ".root" || ending == ".tip") return ending == ".tip" ? 1.0 : 0.0;
  const std::optional<double> station = ending.starts_with('@') ? parse_number(ending.substr(1)) : std::nullopt;
  return station && *station >= 0.0 && *station <= 1.0 ? station : std::nullopt;
}

Places Reader::places(const Entry& entry) const {
  const std::string& text = entry.text();
  if (text == "ground") return {};
  const std::size_t mark = std::min(text.find_first_of(".@"), text.size());
  const std::string name = text.substr(0, mark);
  const std::string rest = text.substr(mark);
  const Named& named = part(entry, name);
  if (named.kind == Named::Kind::body) {
    if (!rest.empty()) entry.fail(fmt::format("{0} is a body, which is one place; write just {0}", name));
    return {{Place::Kind::body, named.first}, copies_of(named)};
  }
  const std::optional<double> station = station_of(rest);
  if (!station) {
    entry.fail(
        fmt::format("{1} is no place on the beam; write {0}.root, {0}.tip, or {0}@0.35 with a fraction from 0 to 1",
                    name, in_quotes(text)));
  }
  return {{Place::Kind::beam, named.first, *station}, copies_of(named)};
}

void Reader::count_nodes(double nodes, const Entry& entry) {
  nodes_ += nodes;
  if (nodes_ > limits::nodes)
    entry.fail(fmt::format("with this the model has more than the limit of {:g} nodes, joints, springs and loads",
                           limits::nodes));
}

}  // namespace samara::yaml
