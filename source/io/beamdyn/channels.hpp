#pragma once

#include "io/beamdyn/driver_file.hpp"
#include "io/beamdyn/primary_file.hpp"
#include "io/job.hpp"

namespace samara::beamdyn {

/// The stations of the nodes from root to tip.
[[nodiscard]] std::vector<double> node_stations(const BeamShape& shape);

/// The channels that the primary file lists, with BeamDyn's names, frames and units. Those that are unknown are left
/// out, with a note.
[[nodiscard]] Channels make_channels(const Model& model, const Driver& driver, const Primary& primary,
                                     std::vector<std::string>& notes);

}  // namespace samara::beamdyn
