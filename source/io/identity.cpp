#include "io/identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <charconv>
#include <set>
#include <sstream>

#include "io/text/fortran.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

using Entries = std::map<std::string, std::string>;
using Kind = yaml::Node::Kind;

/// Of a key of a samara model, with a dot in front.
bool may_change(const std::string& path) {
  constexpr std::string_view paths[] = {".outputs",
                                        ".statistics",
                                        ".sweep",
                                        ".analysis.end",
                                        ".analysis.output_every",
                                        ".analysis.frame_every",
                                        ".analysis.checkpoint_every",
                                        ".analysis.tolerance",
                                        ".analysis.mesh_tolerance",
                                        ".analysis.max_iterations",
                                        ".analysis.reuse_tangent",
                                        ".analysis.count",
                                        ".analysis.rpm"};
  return std::ranges::count(paths, path) > 0;
}

bool may_change_in_beamdyn(const std::string& key) {
  return key == "analysis.end" || key == "t_final" || key.ends_with("tolerance");
}

std::string without_folders(const std::string& text) { return text.substr(text.find_last_of("/\\") + 1); }

/// Numbers have one spelling, and paths have no folders.
std::string plain(const std::string& text) {
  const std::optional<double> number = parse_number(text);
  if (!number) return without_folders(text);
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), *number + 0.0).ptr};
}

std::string as_checksum(std::uint64_t sum) { return fmt::format("#{:016x}", sum); }

/// The order of keys does not count, and nor does a key without a value.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
std::uint64_t checksum_of(const yaml::Node& node) {
  if (node.kind == Kind::scalar) return checksum(plain(node.text));
  std::uint64_t sum = 0;
  for (const yaml::Node::Child& child : node.children) {
    if (node.kind == Kind::list) sum = checksum(",", sum ^ checksum_of(*child.node));
    if (node.kind == Kind::map && child.node->kind != Kind::empty) sum += checksum(child.key, checksum_of(*child.node));
  }
  return sum;
}

/// It goes as far down as helps to name a change, and keeps the identity of a large model short.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
void add_entries(const yaml::Node& node, const std::string& path, int depth, Entries& entries) {
  constexpr std::size_t most_items = 16;
  if (may_change(path)) return;
  const bool has_items =
      !node.children.empty() && node.children.size() <= most_items && node.children[0].node->kind == Kind::map;
  if (depth < 3 && (node.kind == Kind::map || has_items)) {
    for (std::size_t k = 0; k < node.children.size(); ++k) {
      const yaml::Node::Child& child = node.children[k];
      add_entries(*child.node, path + "." + (node.kind == Kind::map ? child.key : std::to_string(k)), depth + 1,
                  entries);
    }
  } else if (node.kind == Kind::scalar || !node.children.empty()) {
    entries[path.substr(1)] = node.kind == Kind::scalar ? plain(node.text) : as_checksum(checksum_of(node));
  }
}

/// Without the line that has the end.
std::uint64_t checksum_of_driver(const std::filesystem::path& file) {
  Inputs unused;
  std::uint64_t sum = 0;
  for (const std::string& line : read_lines(file, {}, unused)) {
    const std::vector<std::string> words = split_words(line);
    if (words.size() < 2 || !boost::iequals(words[1], "t_final")) sum = checksum(line, sum);
  }
  return sum;
}

Entries entries_of(const std::string& identity) {
  Entries entries;
  std::istringstream lines(identity);
  for (std::string name; std::getline(lines, name, '\t');) std::getline(lines, entries[name]);
  return entries;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
std::string format_1_text(const yaml::Node& node, const std::string& path) {
  if (may_change(path)) return "";
  if (const std::optional<double> number = parse_number(node.text)) return fmt::format("{}={:a};", path, *number + 0.0);
  if (node.kind == Kind::scalar) return fmt::format("{}={};", path, without_folders(node.text));
  std::vector<std::string> parts;
  for (const yaml::Node::Child& child : node.children)
    parts.push_back(
        format_1_text(*child.node, path + "." + (child.key.empty() ? std::to_string(parts.size()) : child.key)));
  std::ranges::sort(parts);
  return fmt::format("{}", fmt::join(parts, ""));
}

}  // namespace

std::string identity_of(const Ingredients& model, FileCache& cache) {
  Entries entries;
  if (model.tree != nullptr) add_entries(*model.tree, "", 0, entries);
  for (const auto& [key, value] : model.overrides) {
    if (!may_change_in_beamdyn(key)) entries[key] = plain(value);
  }
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& file : model.files) {
    if (!seen.insert(file).second) continue;
    const bool is_driver = model.tree == nullptr && seen.size() == 1;
    entries[is_driver ? "the driver file" : "the file " + file.filename().string()] +=
        as_checksum(is_driver ? checksum_of_driver(file) : cache.checksum_of(file));
  }
  std::string identity;
  for (const auto& [name, value] : entries) identity += fmt::format("{}\t{}\n", name, value);
  return identity;
}

std::string format_1_identity_of(const Ingredients& model) {
  std::uint64_t sum = checksum(model.tree != nullptr ? format_1_text(*model.tree, "") : "");
  for (const auto& [key, value] : model.overrides) {
    if (!may_change_in_beamdyn(key)) sum = checksum(fmt::format("{}={}", key, value), sum);
  }
  for (std::size_t k = 0; k < model.files.size(); ++k) {
    Inputs unused;
    std::string bytes = read_file(model.files[k], {}, unused);
    std::erase(bytes, '\r');
    const std::size_t end = model.tree == nullptr && k == 0 ? bytes.find("t_final") : std::string::npos;
    if (end != std::string::npos) bytes.erase(bytes.rfind('\n', end) + 1, end - bytes.rfind('\n', end));
    sum = checksum(bytes, sum);
  }
  return fmt::format("{:016x}", sum);
}

std::string changes_between(const std::string& earlier, const std::string& identity) {
  constexpr std::size_t most_named = 4;
  Entries then = entries_of(earlier);
  Entries now = entries_of(identity);
  for (const auto& entry : then) now.try_emplace(entry.first);
  const auto shown = [](const std::string& value) { return value.empty() ? "not given" : value; };
  std::vector<std::string> changes;
  for (const auto& [name, value] : now) {
    const std::string& old = then[name];
    if (old == value) continue;
    changes.push_back(old.starts_with('#') || value.starts_with('#')
                          ? name + (old.empty() ? " is new" : (value.empty() ? " is gone" : " has changed"))
                          : fmt::format("{} was {} and is {}", name, shown(old), shown(value)));
  }
  const std::size_t count = std::min(changes.size(), most_named);
  return fmt::format("{}{}", fmt::join(std::span(changes).first(count), ", "),
                     count < changes.size() ? ", and more" : "");
}

}  // namespace samara
