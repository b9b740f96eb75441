#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/failure.hpp"
#include "solve/iteration.hpp"
#include "system/system.hpp"

namespace samara {

/// Finds out what is wrong with a member after its last solve, and puts that into words. All of it is collective.
class Diagnosis {
public:
  /// How far a joint is from closed, and how fast it opens: in lengths of a part and radians.
  struct Gap {
    double size = 0.0;
    double rate = 0.0;
  };

  explicit Diagnosis(System& system);

  /// Measures all joints, for the three functions after this.
  void measure_joints();
  [[nodiscard]] Gap widest_gap(int member) const { return widest_[member]; }
  /// Names the joints of closed loops that cannot all be closed; with `step` above zero, those whose velocities
  /// disagree.
  [[nodiscard]] std::optional<Failure> contradiction(int member, double time, double step = 0.0) const;
  /// Names a joint whose drive does not start from the shape that the model describes.
  [[nodiscard]] std::optional<Failure> drive_out_of_place(int member) const;

  /// `when` is a phrase such as "at t = 2 s".
  [[nodiscard]] Failure no_convergence(int member, const NewtonOutcome& outcome, const std::string& when,
                                       const std::string& remedy);

  [[nodiscard]] System& system() const { return system_; }

private:
  /// In the whole model.
  [[nodiscard]] std::vector<int> open_joints(int member, double step) const;
  /// The largest weighted residual, squared, and the place or joint that has it.
  [[nodiscard]] std::pair<double, std::string> worst_place(int member) const;

  System& system_;
  Mirrored<Gap> gaps_;
  std::vector<Gap> widest_;
};

}  // namespace samara
