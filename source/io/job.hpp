#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/results/statistics.hpp"
#include "io/text/text.hpp"
#include "io/yaml/tree.hpp"
#include "modal/study.hpp"
#include "model/probes.hpp"

namespace samara {

/// The columns of a result table after Time.
struct Channels {
  std::vector<std::string> names;
  std::vector<std::string> units;
  std::vector<std::size_t> headline;  ///< The columns that sum up a run.
  Probes probes;
  /// Fills one value for each name, without allocating.
  std::function<void(const Readings&, std::span<double>)> evaluate;
};

/// In rad/s, from a range in rpm.
[[nodiscard]] inline std::vector<double> rotor_speeds(const std::string& range, const Location& where) {
  std::vector<double> speeds = parse_range(range, where);
  for (double& speed : speeds) speed *= rpm;
  return speeds;
}

/// All that an input file asks for.
struct Job {
  Model model;
  Channels channels;
  bool has_analysis = true;  ///< A file without one can be checked but not run.
  int steps_per_row = 1;
  /// In steps and in the run's time. Zero means never; without a value, the run chooses.
  std::optional<int> steps_per_frame;
  std::optional<double> checkpoint_interval;
  std::optional<StatisticsRequest> statistics;
  yaml::Tree expanded_model;  ///< Of a turbine, with its structure spelt out.
  ModesRequest modes;
  std::vector<DampingFit> damping_fits;  ///< Once they have been made.
  /// For a BeamDyn case, the significant digits of the OpenFAST text file that is written too.
  std::optional<int> openfast_digits;
  std::vector<std::filesystem::path> inputs;  ///< Every file that was read.
  std::vector<std::string> notes;             ///< On requests that are not met, but change no result.
};

}  // namespace samara
