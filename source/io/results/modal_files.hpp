#pragma once

#include <filesystem>

#include "io/job.hpp"

namespace samara {

/// Writes modes.csv or buckling.csv, and shapes.csv; for a sweep the Campbell files; and the matrices if there are any.
void write_modal_files(const Job& job, const ModalResults& results, const std::filesystem::path& folder);

/// For a terminal.
[[nodiscard]] std::string modal_text(const ModalResults& results);
[[nodiscard]] std::string damping_text(const std::vector<DampingFit>& fits);

}  // namespace samara
