#pragma once

#include <filesystem>

namespace samara {

/// Writes report.html into a folder of results, from whatever is there, and returns its path. Throws InputError.
std::filesystem::path write_report(const std::filesystem::path& folder);

}  // namespace samara
