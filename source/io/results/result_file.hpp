#pragma once

#include <filesystem>

#include "io/text/csv.hpp"

namespace samara {

/// Reads a CSV file, or an OpenFAST file in text (.out) or binary (.outb) form. The first column is the time, which
/// rises. Other values may be NaN. Throws InputError.
[[nodiscard]] NumberTable read_result_file(const std::filesystem::path& file);

}  // namespace samara
