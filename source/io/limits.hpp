#pragma once

// Sizes beyond which input is refused. docs/limits.md states them.

#include <cstddef>

namespace samara::limits {

constexpr std::size_t file_bytes = std::size_t{256} << 20;
constexpr std::size_t field_bytes = std::size_t{1024} << 20;  ///< Of a TurbSim file, which takes little more in memory.
constexpr std::size_t lines = 5'000'000;                      ///< Of a table, a wind file or a BeamDyn file.
constexpr std::size_t cells = 25'000'000;                     ///< Of a table.
constexpr int yaml_depth = 32;
constexpr std::size_t yaml_values = 4'000'000;  ///< With aliases spelt out; also of punctuation marks.
constexpr std::size_t yaml_keys = 10'000;       ///< Of one map.
constexpr int order = 40;
constexpr int elements = 2'000'000;  ///< Of one beam.
constexpr int copies = 1'000'000;
constexpr int stations = 100'000;  ///< Also key points, and points of the trapezoidal rule.
constexpr double nodes = 2e7;      ///< Of a model.
constexpr double steps = 1e9;
constexpr int modal_nodes = 121;  ///< Of a beam with modal damping, whose matrix is dense.
constexpr int strips = 1000;      ///< Of a blade.
constexpr int polars = 10'000;    ///< Along a blade.
constexpr int modes = 1000;
constexpr int sweep_points = 10000;  ///< Of rotor or wind speeds.
constexpr std::size_t cases = 1'000'000;
constexpr std::size_t swept_keys = 1000;
constexpr std::size_t channels = 1'000'000;

}  // namespace samara::limits
