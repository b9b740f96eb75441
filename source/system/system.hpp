#pragma once

#include <string>
#include <vector>

#include "system/batches.hpp"
#include "system/gather.hpp"
#include "system/halo.hpp"
#include "system/schedule.hpp"
#include "system/state.hpp"

namespace samara {

/// A rank's share of the discrete equations: residual and tangent as functions of the unknowns. Vectors are arrays of
/// local blocks in the execution space. What is not const is collective.
class System {
public:
  explicit System(const Model& model);

  /// Each starts a solve of the equations at `time`, with zero unknowns as the first guess.
  void begin_step(const Stage& stage, double time, const TimeStep& step, int predictor_order);
  void begin_held(const Stage& stage, double time);

  /// The solver writes the owned blocks, and then calls `update`.
  [[nodiscard]] Vec6* unknowns() const { return unknowns_.data(); }
  void update();
  /// Of the updated state; complete in the owned blocks.
  const Vec6* residual();
  /// Fills the batch buffer at the updated state. `shift` is added to each element's diagonal for nodes.
  void tangent(double shift);
  /// Updates and evaluates the residual at zero unknowns.
  void evaluate_guess();

  /// Makes the updated state the accepted one.
  void accept(const TimeStep& step);
  void accept_held();
  /// Gives all parts their initial velocities.
  void launch();

  /// The largest weighted sizes over all ranks, in lengths of a part and radians; infinite if not a number.
  struct Sizes {
    double change = 0.0;  ///< Of the nodes' unknowns from `reference`.
    double residual = 0.0;
  };
  /// If `remember`, the unknowns then replace `reference`.
  [[nodiscard]] Sizes measure(Vec6* reference, bool remember) const;

  /// The place or joint with the largest weighted residual.
  [[nodiscard]] std::string worst_place() const;
  /// The model's joints that are open by more than `limit` (see JointElement::violation), on all ranks.
  [[nodiscard]] std::vector<int> open_joints(double limit, double time) const;
  [[nodiscard]] bool has_loops() const { return has_loops_; }

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const Numbering& numbering() const { return numbering_; }
  [[nodiscard]] const Pattern& pattern() const { return share_.pattern; }
  [[nodiscard]] const Directory& directory() const { return share_.directory; }
  [[nodiscard]] const Batches& batches() const { return share_.batches; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Array<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] Batches& batches() { return share_.batches; }
  [[nodiscard]] State& state() { return state_; }
  [[nodiscard]] Halo& halo() { return halo_; }

private:
  System(Mesh mesh, const Skeleton& skeleton);
  explicit System(const Mesh& mesh);
  void begin(const Stage& stage, double time);

  Mesh mesh_;
  bool has_loops_;
  Numbering numbering_;
  Share share_;
  State state_;
  Schedule schedule_;
  Halo halo_;
  Gather<Vec6> gather_;
  Array<Piece> pieces_;
  Array<int> piece_blocks_;
  Array<double> tangent_;
  Array<Vec6> unknowns_;
  Array<Vec6> residual_;
  Context context_;
};

}  // namespace samara
