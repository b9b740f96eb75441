#include <fmt/format.h>

#include "api/samara/samara.hpp"

namespace samara::api {

Model Model::load(const std::filesystem::path& file) {
  std::error_code error;
  Model model;
  model.file_ = std::filesystem::absolute(file, error);
  if (!std::filesystem::is_regular_file(model.file_, error))
    throw Error(Error::Code::bad_input, file.string() + ": there is no such file; check the path");
  return model;
}

Model Model::parse(std::string text) {
  std::error_code error;
  Model model;
  model.file_ = std::filesystem::absolute("model", error);
  model.text_ = std::move(text);
  return model;
}

Model& Model::set(const std::string& key, const std::string& value) {
  changes_.push_back(key + "=" + value);
  return *this;
}

Model& Model::set(const std::string& key, double value) { return set(key, fmt::format("{}", value)); }

}  // namespace samara::api
