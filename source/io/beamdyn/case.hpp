#pragma once

#include "io/beamdyn/lines.hpp"
#include "io/job.hpp"

namespace samara::beamdyn {

/// The job of a driver file; or, for a primary file, its blade clamped at the origin.
[[nodiscard]] Job read_case(const std::filesystem::path& file, Overrides overrides);

}  // namespace samara::beamdyn
