#pragma once

#include <string>
#include <vector>

#include "io/yaml/entry.hpp"

namespace samara {

/// Values for some keys: either every combination of them, or one row for each case.
struct Sweep {
  struct Column {
    std::string key;
    Location where;
    std::vector<yaml::Tree> values;  ///< In a table, null for an empty cell, which leaves the model's value.
  };
  std::vector<Column> columns;
  bool is_table = false;

  [[nodiscard]] std::size_t cases() const;
  /// Of combinations, the last column varies fastest.
  [[nodiscard]] const yaml::Tree& value(std::size_t column, std::size_t index) const;
};

/// From a CSV file with the keys as its heading.
[[nodiscard]] Sweep read_case_table(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);
/// From a model's `sweep`: keys with lists of values, or the name of a table.
[[nodiscard]] Sweep read_sweep(const yaml::Entry& entry, const std::filesystem::path& model, Inputs& inputs);

}  // namespace samara
