#pragma once

#include <vector>

#include "model/ensemble.hpp"
#include "runtime/communicator.hpp"
#include "system/batches.hpp"
#include "system/gather.hpp"
#include "system/halo.hpp"
#include "system/memory.hpp"
#include "system/schedule.hpp"
#include "system/state.hpp"

namespace samara {

/// A rank's share of an ensemble's discrete equations: residual and tangent as functions of the unknowns. Vectors are
/// arrays of local blocks in the execution space. What launches kernels is collective, and acts on the members that the
/// schedule says are active.
class System {
public:
  /// A residual this large stands for one that is not a number, which would spread to other members in a solver.
  static constexpr double lost = 1e100;

  System(const Ensemble& ensemble, const Communicator& ranks);

  /// Starts the solves that the schedule has opened, with zero unknowns as the first guess.
  void begin();

  /// The solver writes the owned blocks, and then calls `update`.
  [[nodiscard]] Vec6* unknowns() const { return unknowns_.data(); }
  void update();
  /// Of the updated state. It is complete in the owned blocks, and zero for members that are idle.
  const Vec6* residual();
  /// The last residual, with zeros for the members that have become idle since.
  const Vec6* mask_residual();
  /// Fills the batch buffer at the updated state, for the members that are renewing or refreshing.
  void tangent();
  /// Updates and evaluates the residual at zero unknowns.
  void evaluate_guess();

  /// Collective. From a value for each owned block to, on all ranks, one for every block in the order of
  /// Directory::ids.
  template <class T>
  [[nodiscard]] std::vector<T> by_id(std::vector<T> own) const {
    own.resize(numbering_.owned);
    const std::vector<int> ids =
        ranks_.joined(std::vector(directory().ids.begin(), directory().ids.begin() + numbering_.owned));
    const std::vector<T> all = ranks_.joined(std::move(own));
    std::vector<T> ordered(all.size());
    for (std::size_t k = 0; k < all.size(); ++k) ordered[ids[k]] = all[k];
    return ordered;
  }
  /// The owned blocks' values of an array in the execution space.
  template <class T>
  [[nodiscard]] std::vector<T> owned_values(const T* values) const {
    std::vector<T> own(numbering_.owned);
    to_host(own.data(), values, own.size());
    return own;
  }
  /// Collective: the tried motions of all the mesh's nodes.
  [[nodiscard]] std::vector<Motion> node_motions() const;
  /// Collective: the tried motion of a place other than the ground.
  [[nodiscard]] Motion motion_at(const Place& place) const;

  [[nodiscard]] const Ensemble& ensemble() const { return ensemble_; }
  [[nodiscard]] const Communicator& ranks() const { return ranks_; }
  [[nodiscard]] bool has_loops(int member) const { return has_loops_[member]; }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const Numbering& numbering() const { return numbering_; }
  [[nodiscard]] const std::vector<Block>& blocks() const { return share_.blocks; }
  [[nodiscard]] const Pattern& pattern() const { return share_.pattern; }
  [[nodiscard]] const Directory& directory() const { return share_.directory; }
  [[nodiscard]] const Batches& batches() const { return share_.batches; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Array<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] const Array<Vec6>& last_residual() const { return residual_; }
  [[nodiscard]] Batches& batches() { return share_.batches; }
  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] const State& state() const { return state_; }
  /// Only a dynamic ensemble of one has it.
  [[nodiscard]] Memory& memory() { return *memory_; }
  [[nodiscard]] Halo& halo() { return halo_; }

private:
  System(const Ensemble& ensemble, const Communicator& ranks, const Mesh& mesh);
  System(const Ensemble& ensemble, const Communicator& ranks, Mesh mesh, const Skeleton& skeleton);

  const Ensemble& ensemble_;
  Communicator ranks_;
  Mesh mesh_;
  std::vector<bool> has_loops_;
  bool has_turning_joints_;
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
  std::optional<Memory> memory_;
};

}  // namespace samara
