#pragma once

namespace samara {

/// What acts on a free coordinate q of a joint: effort x factor(t) - stiffness (q - rest) - damping q' - inertia q''.
struct JointLaw {
  double stiffness = 0.0;
  double damping = 0.0;
  double rest = 0.0;
  double effort = 0.0;   ///< A torque or a force, on the second side.
  int factor = -1;       ///< Into Model::factors; without one, 1.
  double inertia = 0.0;  ///< Of a hinge: what a gear adds to the relative motion alone.
};

/// Which relative rotations a joint allows.
enum class Turning {
  locked,
  hinge,      ///< About joint axis 1.
  universal,  ///< About joint axis 1, fixed in the first side, and joint axis 2, fixed in the second.
  free
};

}  // namespace samara
