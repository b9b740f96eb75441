#include "io/job.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <utility>

#include "io/beamdyn/case.hpp"
#include "io/yaml/reader.hpp"

namespace samara {
namespace {

std::pair<std::string, std::string> split_setting(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos)
    throw InputError({"--set", 0, setting}, "write KEY=VALUE, such as analysis.end=2");
  return {setting.substr(0, equals), setting.substr(equals + 1)};
}

}  // namespace

Job read_job(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (extension != ".yaml" && extension != ".yml" && extension != ".json") {
    beamdyn::Overrides values;
    for (const std::string& setting : overrides) {
      const auto [key, value] = split_setting(setting);
      values[boost::to_lower_copy(key)] = value;
    }
    return beamdyn::read_case(file, std::move(values));
  }
  Inputs inputs;
  yaml::Tree tree = yaml::read_tree(file, inputs);
  for (const std::string& setting : overrides) {
    const auto [key, value] = split_setting(setting);
    const Location where{"--set", 0, key};
    tree = yaml::with_value(tree, key, yaml::parse_value(value, where), where);
  }
  Job job = yaml::read_model(tree, file);
  job.inputs.push_back(file);
  return job;
}

}  // namespace samara
