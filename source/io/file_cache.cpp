#include "io/file_cache.hpp"

#include "io/wind_files.hpp"

namespace samara {

std::shared_ptr<const windio::Design> FileCache::design(const yaml::Tree& tree, const std::filesystem::path& file,
                                                        int strips) {
  const std::lock_guard lock(mutex_);
  if (tree != designed_ || std::ssize(*design_->blade_strips) != strips) {
    design_ = std::make_shared<windio::Design>(windio::read_design(yaml::Entry(*tree, file.string()), strips));
    designed_ = tree;
  }
  return design_;
}

yaml::Tree FileCache::tree(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::lock_guard lock(mutex_);
  Inputs unused;
  if (!trees_.contains(file)) trees_.emplace(file, yaml::read_tree(file, named_at, unused));
  inputs.push_back(file);
  return trees_.at(file);
}

std::shared_ptr<const WindField> FileCache::wind_field(const std::filesystem::path& file, const Location& named_at,
                                                       Inputs& inputs) {
  const std::lock_guard lock(mutex_);
  Inputs unused;
  std::shared_ptr<const WindField> field = fields_[file].lock();
  if (!field) fields_[file] = field = std::make_shared<WindField>(read_wind_field(file, named_at, unused));
  inputs.push_back(file);
  return field;
}

}  // namespace samara
