#include "io/file_cache.hpp"

#include "io/wind_files.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

std::uint64_t checksum_of_field(const WindField& field) {
  const WindGrid& grid = field.grid;
  std::string heading;
  for (const int count : {grid.columns, grid.rows, grid.tower_points, grid.steps, grid.is_periodic ? 1 : 0})
    append_bytes(heading, count);
  for (const double value : {grid.column_spacing, grid.row_spacing, grid.step, grid.bottom, grid.mean_speed})
    append_bytes(heading, value);
  for (const Vec3& vector : {grid.scale, grid.offset}) append_bytes(heading, vector);
  return checksum(bytes_of(field.values), checksum(heading));
}

std::uint64_t checksum_of_text(const std::filesystem::path& file) {
  Inputs unused;
  std::string bytes = read_file(file, {}, unused);
  std::erase(bytes, '\r');
  return checksum(bytes);
}

}  // namespace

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

std::uint64_t FileCache::checksum_of(const std::filesystem::path& file) {
  const std::lock_guard lock(mutex_);
  if (!checksums_.contains(file)) {
    const std::shared_ptr<const WindField> field = fields_.contains(file) ? fields_.at(file).lock() : nullptr;
    checksums_.emplace(file, field ? checksum_of_field(*field) : checksum_of_text(file));
  }
  return checksums_.at(file);
}

}  // namespace samara
