#pragma once

#include <initializer_list>
#include <string>
#include <unordered_set>
#include <vector>

#include "io/job.hpp"

namespace samara {

/// Collects the channels of a samara model's outputs. An entry that is added twice counts once.
class ModelChannels {
public:
  explicit ModelChannels(const Model& model) : model_(model) {}

  /// `along` follows the part's name, as in "blade" ".tip".
  void add_place(const Place& place, const std::string& along);
  void add_joint(int joint);
  void add_spring(int spring);
  void add_bushing(int bushing);
  void add_energy();
  void add_momentum();
  /// OpenFAST's channels of the model's turbine. They come first.
  void add_turbine();

  [[nodiscard]] std::size_t size() const { return channels_.names.size(); }
  [[nodiscard]] Channels finish() &&;

private:
  /// Channels that share a unit: their names, with blanks between.
  struct Columns {
    const char* names;
    const char* unit;
  };
  /// Writes an entry's values, and returns the end of them.
  using Writer = std::function<double*(const Readings&, double*)>;

  /// Returns false if the entry is there already. The first `headline` columns go into a run's closing message.
  bool begin(const std::string& entry, std::initializer_list<Columns> groups, int headline);
  void add_columns(std::initializer_list<Columns> groups);

  const Model& model_;
  Channels channels_;
  std::vector<Writer> writers_;
  std::unordered_set<std::string> entries_;
  std::string entry_;
};

}  // namespace samara
