#include "io/results/folder.hpp"

#include <fmt/format.h>

namespace samara {

std::filesystem::path make_result_folder(const std::filesystem::path& chosen, const std::string& name,
                                         const std::function<bool(const std::filesystem::path&)>& goes_on) {
  std::filesystem::path folder = chosen.empty() ? std::filesystem::path(name + "-results") : chosen;
  std::error_code error;
  for (int number = 2; !std::filesystem::create_directories(folder, error) && !error && chosen.empty(); ++number) {
    if (goes_on && goes_on(folder)) break;
    folder = fmt::format("{}-results-{}", name, number);
  }
  if (error)
    throw InputError({folder.string()},
                     fmt::format("cannot make this folder ({}); choose another with -o", error.message()));
  return folder;
}

std::filesystem::path result_path(const Job& job, const std::filesystem::path& folder, const std::string& file) {
  std::filesystem::path path = folder / file;
  for (const std::filesystem::path& input : job.inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(path, input, absent))
      throw InputError({path.string()}, "a result would replace this input file; choose another folder with -o");
  }
  return path;
}

}  // namespace samara
