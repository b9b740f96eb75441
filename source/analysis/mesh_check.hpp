#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/beam_error.hpp"
#include "analysis/failure.hpp"
#include "runtime/archive.hpp"

namespace samara {

/// Finds beams that are too coarse for their deformation. All of it is collective.
class MeshCheck {
public:
  explicit MeshCheck(const System& system);

  /// Returns whether the next `measure` is to look at a member that has just reached a row. It always does if that row
  /// `is_answer`: a static state, or the last. It may be called for several members at once.
  bool enlist(int member, std::int64_t steps, bool is_answer);
  /// Looks at those members, in the state of their last solve. Returns whether `verdict` may find fault with any.
  bool measure();
  /// `when` is a phrase such as "at t = 2 s". The first error that is beyond the tolerance but within the limit is
  /// printed.
  [[nodiscard]] std::optional<Failure> verdict(int member, const std::string& when);
  /// Of all beams and looks so far. Not collective.
  [[nodiscard]] double largest_error(int member) const { return largest_[member]; }
  /// A file that lacks this part can be read too.
  void exchange(Archive& archive);

private:
  void enlist_bent();
  void judge(int beam, std::span<const ElementError> own);
  void share(std::span<const ElementError> own);
  [[nodiscard]] double limit(int beam) const;
  [[nodiscard]] const Analysis& analysis_of(int member) const { return system_.ensemble().member(member).analysis; }

  const System& system_;
  MeshError error_;
  std::vector<Yardstick> yardsticks_;  // By division.
  // By member:
  std::vector<Look> looks_;
  std::vector<std::uint8_t> is_remembered_;
  std::vector<std::uint8_t> is_suspect_;  // Its error is looked at if it is bent.
  std::vector<double> is_bent_;           // One or zero, which ranks can combine.
  std::vector<double> largest_;
  // Of the beams that lie on several ranks:
  std::vector<int> shared_starts_;  // By beam; none for the others.
  std::vector<ElementError> shared_;
  // By beam, on the rank that has its root:
  std::vector<BeamError> errors_;
  std::vector<Extent> past_;  // Its largest deflection.
  bool has_noted_ = false;
};

}  // namespace samara
