#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/results/comparison.hpp"
#include "io/results/statistics.hpp"
#include "modal/study.hpp"

namespace samara {

/// What a command is asked to do, on a command line or through the library.
struct Options {
  bool wants_help = false;
  bool wants_version = false;
  std::string command;
  std::filesystem::path model;            ///< Or the result, or the folder of results.
  std::optional<std::string> model_text;  ///< In place of the file's contents.
  std::filesystem::path restart;          ///< A checkpoint, or empty.
  bool vtk = false;
  bool cases_win = false;        ///< Whether the table wins over `overrides`.
  std::filesystem::path cases;   ///< A table, or empty.
  std::size_t chunk = 0;         ///< Cases to run together; zero leaves it to their size.
  std::filesystem::path output;  ///< Empty if the user chose none.
  std::string solver;
  std::vector<std::string> overrides;
  bool quiet = false;
  bool profile = false;
  double profile_threshold = 0.0;  ///< In percent of the whole run.
  std::vector<std::string> petsc;  ///< The words for PETSc.

  // In place of what the model asks of its modes:
  std::optional<int> count;
  ModesRequest modes;

  std::vector<double> winds;  ///< Of a power curve.
  std::vector<std::string> plugins;

  StatisticsRequest statistics;
  std::vector<std::string> channels;  ///< Names or patterns, for statistics; none stands for all.

  std::filesystem::path reference;
  Tolerance tolerance;
  bool overlap_only = false;
  bool last_only = false;
};

}  // namespace samara
