#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "io/beamdyn/lines.hpp"
#include "model/axis.hpp"

namespace samara::beamdyn {

struct ChannelName {
  std::string name;
  Location where;
};

/// A primary file with its blade file, in the layout of OpenFAST 3, 4 or 5.
struct Primary {
  BeamShape shape;
  std::vector<std::vector<KeyPoint>> members;
  std::vector<Location> mass_lines;

  bool starts_in_equilibrium = false;
  double spectral_radius = 0.0;
  std::optional<double> step;
  Location step_at;

  int digits = 0;
  std::vector<int> output_nodes;  ///< Counted from 1.
  Location output_nodes_at;
  std::vector<ChannelName> channels;
  std::vector<ChannelName> nodal_channels;
  std::vector<std::string> notes;  ///< On files that it asks for and samara does not write.
};

/// Reads each primary file once, for any number of beams, cases and threads.
class PrimaryFiles {
public:
  const Primary& read(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);

private:
  std::mutex mutex_;
  std::map<std::filesystem::path, std::pair<Primary, Inputs>> files_;
};

[[nodiscard]] Primary read_primary(const std::filesystem::path& file, const Location& named_at, Inputs& inputs,
                                   Overrides& overrides);

}  // namespace samara::beamdyn
