#pragma once

#include "driver/options.hpp"

namespace samara {

/// Throws InputError.
[[nodiscard]] Options parse_options(const std::vector<std::string>& words);
[[nodiscard]] std::string help_text();

}  // namespace samara
