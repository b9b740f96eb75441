#pragma once

#include <vector>

#include "solvers/condensed/plan.hpp"
#include "system/gather.hpp"

namespace samara::condensed {

struct FrontTables;

/// A rank's fronts in the execution space: all of condensation that needs no other rank.
class Fronts {
public:
  /// It factorises the fronts that their members renew, and applies those of members that are active.
  Fronts(const Plan& plan, const Context& context);

  /// Returns false if a pivot was too small.
  [[nodiscard]] bool factorise(const Tolerances& tolerances);
  /// The interface's batch buffer, after `factorise`.
  [[nodiscard]] const double* interface_values() const { return interface_values_.data(); }

  /// Condenses a right-hand side onto the interface blocks.
  void reduce(Vec6* vector) const;
  /// Given the solution at the interface blocks, completes it.
  void substitute(Vec6* vector) const;

private:
  struct Launch {
    int first_front;
    int fronts;
    int most_blocks;
    Gather<Vec6> gather;
  };
  [[nodiscard]] FrontTables tables() const;

  const double* elements_;
  const Activity* activities_;
  const Stage* stages_;
  std::vector<Launch> levels_;
  Array<Front> fronts_;
  Array<Part> parts_;
  Array<int> blocks_;
  Array<int> positions_;
  Array<double> matrices_;
  Array<double> remainders_;
  Array<std::uint8_t> is_rounded_;
  Array<Part> interface_parts_;
  Array<Piece> interface_pieces_;
  Array<double> interface_values_;
  PinnedVector<int> failed_;
};

}  // namespace samara::condensed
