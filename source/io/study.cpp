#include "io/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>
#include <mutex>

#include "io/beamdyn/case.hpp"
#include "io/sweep.hpp"
#include "io/yaml/reader.hpp"
#include "io/yaml/turbine.hpp"
#include "runtime/bytes.hpp"

namespace samara {

namespace {

/// A key of a turbine's windIO file changes that.
yaml::Tree with_setting(const yaml::Tree& tree, const std::string& key, const yaml::Tree& value,
                        const Location& where) {
  const std::string first = key.substr(0, key.find('.'));
  const yaml::Tree turbine = yaml::child_of(tree, "turbine");
  if (!turbine || (first != "components" && first != "assembly" && first != "control" && first != "airfoils" &&
                   first != "materials"))
    return yaml::with_value(tree, key, value, where);
  const yaml::Tree earlier = yaml::child_of(turbine, "changes");
  yaml::Node changes = earlier ? *earlier : yaml::Node{yaml::Node::Kind::map};
  changes.children.push_back({key, 0, value});
  return yaml::with_value(tree, "turbine.changes", std::make_shared<yaml::Node>(std::move(changes)), where);
}

/// Without what a resumed run may change. Keys are sorted, numbers have one spelling, and paths have no folders.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
std::string essence(const yaml::Node& node, const std::string& path) {
  constexpr std::string_view free[] = {".outputs",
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
  if (std::ranges::count(free, path) > 0) return "";
  if (const std::optional<double> number = parse_number(node.text)) return fmt::format("{}={:a};", path, *number + 0.0);
  if (node.kind == yaml::Node::Kind::scalar)
    return fmt::format("{}={};", path, node.text.substr(node.text.find_last_of("/\\") + 1));
  std::vector<std::string> parts;
  for (const yaml::Node::Child& child : node.children)
    parts.push_back(essence(*child.node, path + "." + (child.key.empty() ? std::to_string(parts.size()) : child.key)));
  std::ranges::sort(parts);
  return fmt::format("{}", fmt::join(parts, ""));
}

}  // namespace

struct Study::Parts {
  /// A key that is fixed, or a part of one, is no longer swept.
  void fix(const std::string& key) {
    std::erase_if(sweep.columns,
                  [&](const Sweep::Column& column) { return (column.key + ".").starts_with(key + "."); });
  }

  [[nodiscard]] yaml::Tree tree_of(std::size_t index) const {
    yaml::Tree result = tree;
    for (std::size_t c = 0; c < sweep.columns.size(); ++c) {
      if (const yaml::Tree& value = sweep.value(c, index))
        result = with_setting(result, sweep.columns[c].key, value, sweep.columns[c].where);
    }
    return result;
  }

  [[nodiscard]] beamdyn::Overrides overrides_of(std::size_t index) const {
    beamdyn::Overrides result = overrides;
    for (std::size_t c = 0; c < sweep.columns.size(); ++c) {
      if (const yaml::Tree& value = sweep.value(c, index))
        result.try_emplace(boost::to_lower_copy(sweep.columns[c].key), to_text(*value));
    }
    return result;
  }

  std::size_t hash_of(const std::filesystem::path& input) {
    const std::lock_guard lock(mutex);
    Inputs unused;
    if (!hashes.contains(input)) hashes[input] = std::hash<std::string>()(read_file(input, {}, unused));
    return hashes[input];
  }

  std::filesystem::path file;
  yaml::Tree tree;               ///< Of a samara model, without its sweep;
  beamdyn::Overrides overrides;  ///< or else of a BeamDyn case.
  Sweep sweep;
  std::vector<std::string> keys;
  Inputs inputs;  ///< Those that the cases do not read themselves.
  FileCache files;
  std::mutex mutex;
  std::map<std::filesystem::path, std::size_t> hashes;
};

Study::Study(const std::filesystem::path& file, const std::vector<std::string>& overrides,
             const std::filesystem::path& table, const std::optional<std::string>& text)
    : parts_(std::make_unique<Parts>()) {
  Parts& p = *parts_;
  p.file = file;
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (text) p.tree = yaml::parse_text(*text, file);
  if (!text && (extension == ".yaml" || extension == ".yml" || extension == ".json"))
    p.tree = p.files.tree(file, {file.string()}, p.inputs);
  if (!text && p.tree && windio::is_windio(*p.tree)) p.tree = yaml::model_of_windio(file);
  std::vector<std::string> fixed;
  for (const std::string& setting : overrides) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw InputError({"--set", 0, setting}, "write KEY=VALUE, such as analysis.end=2");
    const Location where{"--set", 0, fixed.emplace_back(setting.substr(0, equals))};
    const std::string value = setting.substr(equals + 1);
    if (p.tree) {
      p.tree = with_setting(p.tree, where.key, yaml::parse_value(value, where), where);
    } else {
      p.overrides[boost::to_lower_copy(where.key)] = value;
    }
  }

  if (!table.empty()) p.sweep = read_case_table(table, {"--cases"}, p.inputs);
  if (p.tree && p.tree->kind == yaml::Node::Kind::map) {
    if (table.empty()) p.sweep = read_sweep(yaml::Entry(*p.tree, file.string())["sweep"], file, p.inputs);
    p.tree = yaml::with_value(p.tree, "sweep", std::make_shared<yaml::Node>(), {});
  }
  for (const std::string& key : fixed) p.fix(key);
  for (const Sweep::Column& column : p.sweep.columns) p.keys.push_back(column.key);
}

Study::~Study() = default;

std::size_t Study::cases() const { return parts_->sweep.cases(); }
const std::vector<std::string>& Study::keys() const { return parts_->keys; }

std::vector<std::string> Study::values(std::size_t index) const {
  std::vector<std::string> texts;
  for (std::size_t c = 0; c < keys().size(); ++c) {
    const yaml::Tree& value = parts_->sweep.value(c, index);
    texts.push_back(value ? to_text(*value) : "");
  }
  return texts;
}

Job Study::job(std::size_t index) const {
  Parts& p = *parts_;
  try {
    Job job = p.tree ? yaml::read_model(p.tree_of(index), p.file, p.files)
                     : beamdyn::read_case(p.file, p.overrides_of(index));
    job.inputs.insert(job.inputs.end(), p.inputs.begin(), p.inputs.end());
    return job;
  } catch (const InputError& error) {
    if (!is_batch()) throw;
    const Location& first = p.sweep.columns[0].where;
    throw InputError({}, fmt::format("{}\nThis is case {} of {}:{}, in which {} = {}", error.what(), index + 1,
                                     first.file, first.line, fmt::join(keys(), ", "), fmt::join(values(index), ", ")));
  }
}

std::size_t Study::fingerprint(std::size_t index, const Job& job) const {
  Parts& p = *parts_;
  std::string text = p.tree ? to_text(*p.tree_of(index)) : "";
  for (const auto& [key, value] : p.tree ? beamdyn::Overrides() : p.overrides_of(index))
    text += fmt::format("\n{}={}", key, value);
  for (const std::filesystem::path& input : job.inputs) {
    if (std::ranges::count(job.inputs, input) > std::ranges::count(p.inputs, input))
      text += fmt::format("\n{}", p.hash_of(input));
  }
  return std::hash<std::string>()(text);
}

std::string Study::identity(const Job& job) const {
  const Parts& p = *parts_;
  std::uint64_t sum = checksum(p.tree ? essence(*p.tree, "") : "");
  for (const auto& [key, value] : p.overrides) {
    if (key != "analysis.end" && key != "t_final" && !key.ends_with("tolerance"))
      sum = checksum(fmt::format("{}={}", key, value), sum);
  }
  for (std::size_t k = 0; k + p.inputs.size() < job.inputs.size(); ++k) {
    Inputs unused;
    std::string bytes = read_file(job.inputs[k], {}, unused);
    std::erase(bytes, '\r');
    // A BeamDyn driver file has the end in it.
    if (const std::size_t end = !p.tree && k == 0 ? bytes.find("t_final") : std::string::npos; end != std::string::npos)
      bytes.erase(bytes.rfind('\n', end) + 1, end - bytes.rfind('\n', end));
    sum = checksum(bytes, sum);
  }
  return fmt::format("{:016x}", sum);
}

}  // namespace samara
