#pragma once

// Runs the program as a user does, from the top of the repository.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "math/rotation.hpp"

namespace samara::test {

using Words = std::vector<std::string>;

/// A temporary folder, which is removed with this.
class Folder {
public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;  // NOLINT(modernize-use-nodiscard)

private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string read_text(const std::filesystem::path& file);
/// `text` with its first `from` replaced. Throws if there is none.
[[nodiscard]] std::string replaced(std::string text, const std::string& from, const std::string& to);

/// The reference cases, which are not part of the repository: $SAMARA_CASES, or else ../shared/cases.
[[nodiscard]] std::string case_path(const std::string& name);
[[nodiscard]] bool has_cases();

/// A CSV file's columns. Row -1 is the last.
class Series {
public:
  Series() = default;
  explicit Series(const std::filesystem::path& file);

  [[nodiscard]] int rows() const { return columns_.empty() ? 0 : static_cast<int>(columns_.begin()->second.size()); }
  [[nodiscard]] const Words& names() const { return names_; }
  [[nodiscard]] const std::vector<double>& operator[](const std::string& name) const;
  [[nodiscard]] double at(const std::string& name, int row = -1) const {
    return (*this)[name].at(row < 0 ? rows() + row : row);
  }
  /// Of the channels STEMx, STEMy and STEMz, each followed by `ending`.
  [[nodiscard]] Vec3 vector(const std::string& stem, int row = -1, const std::string& ending = "") const;
  [[nodiscard]] Quat quaternion(const std::string& entry, int row = -1) const {
    return {at(entry + ".qw", row), vector(entry + ".q", row)};
  }
  /// The nearest.
  [[nodiscard]] int row_at(double time) const;
  /// The largest distance between two series' vectors, row by row.
  [[nodiscard]] double distance(const Series& other, const std::string& stem, const std::string& ending = "") const;

private:
  Words names_;
  std::map<std::string, std::vector<double>> columns_;
};

struct Outcome {
  int status = 0;
  std::string output;  ///< Standard output and standard error.
  double seconds = 0.0;
  double memory_mb = 0.0;  ///< At least this process's own.

  [[nodiscard]] bool says(const std::string& text) const { return output.find(text) != std::string::npos; }
};

struct Result : Outcome {
  Series series;
  /// The values of summary.json, by paths such as "/seconds/setup".
  std::map<std::string, double> numbers;
  std::map<std::string, std::string> texts;
};

/// The path of the program, which lies beside the running one.
[[nodiscard]] std::string program();
Outcome execute(const Words& command);
/// The start of a command that may call mpiexec.
[[nodiscard]] Words mpi_environment();
/// With `ranks` at zero, without a launcher.
[[nodiscard]] Words under_mpi(int ranks, const Words& command);
/// With `ranks` above zero, under MPI. $SAMARA_RANKS replaces zero, which runs a whole suite in parallel.
Outcome samara(const Words& arguments, int ranks = 0);
/// Reads what a run has left in a folder.
[[nodiscard]] Result collect(const Outcome& outcome, const std::filesystem::path& folder);

/// For a quiet command that writes to `folder`. In `options`, KEY=VALUE stands for --set KEY=VALUE.
[[nodiscard]] Words command_line(const std::string& command, const std::string& file, const std::string& folder,
                                 const Words& options);

/// Runs a file, whatever comes of it.
[[nodiscard]] Result attempt_file(const std::string& file, const Words& options = {}, int ranks = 0);
[[nodiscard]] Result attempt(const std::string& model, const Words& options = {}, int ranks = 0);
/// The same, but they throw unless the run succeeds.
[[nodiscard]] Result run_file(const std::string& file, const Words& options = {}, int ranks = 0);
[[nodiscard]] Result run(const std::string& model, const Words& options = {}, int ranks = 0);

/// The angle between two orientations.
[[nodiscard]] double angle_between(const Quat& a, const Quat& b);

}  // namespace samara::test
