#pragma once

#include <span>

#include "driver/commands.hpp"

namespace samara {

/// Shows how far a run is: as one changing line on a terminal, and otherwise as a line for each tenth.
class Progress {
public:
  Progress(bool is_shown, bool shows_time);

  void show(double part, double time);
  /// Ends the changing line.
  void finish() const;

private:
  bool is_shown_;
  bool shows_time_;
  bool is_terminal_;
  int percent_ = 0;
};

/// The closing message: the work done, and the last row's main values.
void print_result(const Job& job, const Summary& summary, std::span<const double> values,
                  const std::filesystem::path& folder);

}  // namespace samara
