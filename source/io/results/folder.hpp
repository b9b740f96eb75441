#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "io/job.hpp"

namespace samara {

/// Makes the folder that the user chose. Without a choice it makes NAME-results here, or NAME-results-2 and so on, so
/// that no earlier results are replaced unasked; but it returns an old one that `goes_on` accepts. Throws InputError.
[[nodiscard]] std::filesystem::path make_result_folder(
    const std::filesystem::path& chosen, const std::string& name,
    const std::function<bool(const std::filesystem::path&)>& goes_on = {});

/// folder/file. Throws InputError if that is one of the job's inputs.
[[nodiscard]] std::filesystem::path result_path(const Job& job, const std::filesystem::path& folder,
                                                const std::string& file);

}  // namespace samara
