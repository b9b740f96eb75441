#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "system/error_tables.hpp"

namespace samara {

/// A small motion of an element's sections against its first one, in global axes.
struct Departure {
  Vec6 end;            ///< Of the last section.
  double shift = 0.0;  ///< The largest displacement.
  double turn = 0.0;   ///< The largest rotation. Of an error, a mean that leaves out the very ends.
};

/// What an element contributes to the error of its beam's shape, and to the size of that shape.
struct ElementError {
  Departure error;  ///< From its own strain to that of the section loads which balance all that acts on it.
  Departure deflection;
  Departure velocity;
  Vec3 chord;
  // Integrals over its length:
  double compliance = 0.0;  ///< Of 1 / EI, about the softer axis.
  double tension = 0.0;
  double tautness = 0.0;  ///< Of the tension times the compliance inboard of it.
};

/// How closely a member is looked at.
enum class Look : std::uint8_t {
  not_at_all,
  at_size,  ///< Its error is left at zero.
  at_error  ///< This costs about as much as two residuals.
};

/// Measures a rank's beam elements in the state of the last residual. Results are by the elements' indices in their
/// batch.
class MeshError {
public:
  explicit MeshError(const System& system);

  /// Whether each is bent so far that its error may grow faster than its deflection. This costs next to nothing.
  const std::vector<int>& find_bent();
  /// Renews what is wanted of each member.
  std::span<const ElementError> estimate(const std::vector<Look>& members);

private:
  const System& system_;
  Array<ErrorRows> rows_;
  Array<double> pool_;
  Array<Look> members_;
  Mirrored<int> is_bent_;
  Array<ElementError> errors_;
  PinnedVector<ElementError> fetched_;  // Only from a device.
};

}  // namespace samara
