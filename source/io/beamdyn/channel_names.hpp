#pragma once

// BeamDyn's channel names are a place, a quantity, an axis and a frame: Tip TD x r.

#include <optional>
#include <string>

namespace samara::beamdyn {

enum class Quantity {
  deflection,
  rotation,  ///< As a Wiener-Milenkovic vector.
  position,
  velocity,
  angular_velocity,
  acceleration,
  angular_acceleration,
  force,
  moment,
  point_force,
  point_moment,
  distributed_force,
  distributed_moment,
  applied_force,  ///< All of the distributed load, at the root.
  applied_moment
};

struct ChannelMeaning {
  static constexpr int root = 0;
  static constexpr int tip = -1;

  Quantity quantity = Quantity::deflection;
  int axis = 0;
  char frame = 'r';  ///< g: global; r: the root's; l: the section's.
  int place = root;  ///< Or the position in OutNd, from 1. Not for nodal channels.
  double sign = 1.0;
  const char* unit = "";
};

/// `is_nodal` for the list of channels at all nodes, whose names have no place.
[[nodiscard]] std::optional<ChannelMeaning> parse_channel(const std::string& name, bool is_nodal);

}  // namespace samara::beamdyn
