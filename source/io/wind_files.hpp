#pragma once

#include <array>
#include <filesystem>

#include "io/text/text.hpp"
#include "model/table.hpp"
#include "model/wind.hpp"

namespace samara {

/// One of OpenFAST's uniform wind files: a table for each wind::Column. Throws InputError.
[[nodiscard]] std::array<Table, wind::columns> read_uniform_wind(const std::filesystem::path& file,
                                                                 const Location& named_at, Inputs& inputs);

/// A TurbSim .bts file. Throws InputError.
[[nodiscard]] WindField read_wind_field(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);

}  // namespace samara
