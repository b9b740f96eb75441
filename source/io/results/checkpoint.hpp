#pragma once

#include <functional>
#include <optional>

#include "io/results/netcdf.hpp"
#include "runtime/archive.hpp"

namespace samara {

/// Whose checkpoint it is.
struct CheckpointOwner {
  std::string file;
  std::string identity;                            ///< See identity.hpp.
  std::function<std::string()> format_1_identity;  ///< Called only for such a checkpoint.
};

/// Writes beside the file's place, and puts it there only once it is whole and on disk.
class CheckpointWriter final : public Archive {
public:
  /// Without a path it takes all and writes nothing, as the ranks other than 0 do.
  CheckpointWriter(std::filesystem::path path, const CheckpointOwner& owner, double time);

  [[nodiscard]] bool is_reading() const override { return false; }
  [[nodiscard]] bool is_complete() const override { return true; }
  void exchange(const std::string& name, std::vector<double>& values) override;
  void exchange(const std::string& name, std::string& bytes) override;

  void finish();

private:
  template <class Values>
  void put(const std::string& name, NetcdfFile::Type type, const Values& values);

  std::filesystem::path path_;
  std::filesystem::path partial_;
  std::optional<NetcdfFile> file_;
};

/// Throws InputError for a file that is cut, changed, or of another model.
class CheckpointReader final : public Archive {
public:
  CheckpointReader(const std::filesystem::path& path, const CheckpointOwner& owner);

  [[nodiscard]] double time() const { return time_; }

  [[nodiscard]] bool is_reading() const override { return true; }
  [[nodiscard]] bool is_complete() const override { return true; }
  void exchange(const std::string& name, std::vector<double>& values) override;
  void exchange(const std::string& name, std::string& bytes) override;

private:
  std::filesystem::path path_;
  NetcdfFile file_;
  double time_ = 0.0;
};

}  // namespace samara
