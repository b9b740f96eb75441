#include "io/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include "io/beamdyn/case.hpp"
#include "io/identity.hpp"
#include "io/sweep.hpp"
#include "io/yaml/reader.hpp"
#include "io/yaml/turbine.hpp"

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

bool is_within(const std::string& key, const std::string& whole) { return (key + ".").starts_with(whole + "."); }

}  // namespace

struct Study::Parts {
  struct Setting {
    Location where;
    yaml::Tree value;
  };

  /// A key that is fixed, or a part of one, is no longer swept.
  void fix(const Setting& setting) {
    std::erase_if(sweep.columns, [&](const Sweep::Column& column) {
      return tree ? is_within(column.key, setting.where.key) : boost::iequals(column.key, setting.where.key);
    });
    fixed.push_back(setting);
  }

  [[nodiscard]] yaml::Tree tree_of(std::size_t index) const {
    yaml::Tree result = tree;
    for (std::size_t c = 0; c < sweep.columns.size(); ++c) {
      const Sweep::Column& column = sweep.columns[c];
      if (!sweep.value(c, index)) continue;
      result = with_setting(result, column.key, sweep.value(c, index), column.where);
      // That has replaced any part of it that is fixed.
      for (const auto& [where, value] : fixed) {
        if (is_within(where.key, column.key)) result = with_setting(result, where.key, value, where);
      }
    }
    return result;
  }

  [[nodiscard]] beamdyn::Overrides overrides_of(std::size_t index) const {
    beamdyn::Overrides result = overrides;
    for (std::size_t c = 0; c < sweep.columns.size(); ++c) {
      if (const yaml::Tree& value = sweep.value(c, index))
        result[boost::to_lower_copy(sweep.columns[c].key)] = to_text(*value);
    }
    return result;
  }

  /// Those that the case has read itself.
  [[nodiscard]] std::span<const std::filesystem::path> files_of(const Job& job) const {
    return std::span(job.inputs).first(job.inputs.size() - inputs.size());
  }
  [[nodiscard]] Ingredients ingredients_of(const Job& job) const { return {tree.get(), overrides, files_of(job)}; }

  std::filesystem::path file;
  yaml::Tree tree;               ///< Of a samara model, without its sweep;
  beamdyn::Overrides overrides;  ///< or else of a BeamDyn case.
  Sweep sweep;
  std::vector<Setting> fixed;
  std::vector<std::string> keys;
  Inputs inputs;  ///< Those that the cases do not read themselves.
  FileCache files;
};

Study::Study(const std::filesystem::path& file, const std::vector<std::string>& overrides,
             const std::filesystem::path& table, const std::optional<std::string>& text, bool table_wins)
    : parts_(std::make_unique<Parts>()) {
  Parts& p = *parts_;
  p.file = file;
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (text) p.tree = yaml::parse_text(*text, file);
  if (!text && (extension == ".yaml" || extension == ".yml" || extension == ".json"))
    p.tree = p.files.tree(file, {file.string()}, p.inputs);
  if (!text && p.tree && windio::is_windio(*p.tree)) p.tree = yaml::model_of_windio(file);
  std::vector<Parts::Setting> settings;
  for (const std::string& setting : overrides) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw InputError({"--set", 0, setting}, "write KEY=VALUE, such as analysis.end=2");
    const Location where{"--set", 0, setting.substr(0, equals)};
    const std::string value = setting.substr(equals + 1);
    settings.push_back({where, p.tree ? yaml::parse_value(value, where) : nullptr});
    if (p.tree) {
      p.tree = with_setting(p.tree, where.key, settings.back().value, where);
    } else {
      p.overrides[boost::to_lower_copy(where.key)] = value;
    }
  }

  if (!table.empty()) p.sweep = read_case_table(table, {"--cases"}, p.inputs);
  if (p.tree && p.tree->kind == yaml::Node::Kind::map) {
    if (table.empty()) p.sweep = read_sweep(yaml::Entry(*p.tree, file.string())["sweep"], file, p.inputs);
    p.tree = yaml::with_value(p.tree, "sweep", std::make_shared<yaml::Node>(), {});
  }
  if (table_wins && !table.empty()) settings.clear();
  for (const Parts::Setting& setting : settings) p.fix(setting);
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
  for (const std::filesystem::path& input : p.files_of(job)) text += fmt::format("\n{}", p.files.checksum_of(input));
  return std::hash<std::string>()(text);
}

std::string Study::identity(const Job& job) const { return identity_of(parts_->ingredients_of(job), parts_->files); }

std::string Study::format_1_identity(const Job& job) const { return format_1_identity_of(parts_->ingredients_of(job)); }

}  // namespace samara
