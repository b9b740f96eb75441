#pragma once

#include <petscksp.h>

#include <optional>
#include <string>

#include "solve/pencil.hpp"
#include "solve/presets.hpp"

namespace samara {

/// A direct solver for eigenvalue problems, whose options start with -st_. All of it is collective.
class Factors {
public:
  /// An error of solutions that leaves the eigenvalues as good as round-off does.
  static constexpr double close = 3e-8;

  /// `multipliers` lists those among this rank's unknowns. `preset` is the simulation's; if that does not factorise
  /// whole matrices, they are left to one that suits so many `nodes`.
  Factors(std::vector<int> multipliers, const std::string& preset, int nodes, const Communicator& ranks);

  /// A direction with neither stiffness nor mass is held by a trace on the diagonal. Returns false if that is not
  /// enough.
  [[nodiscard]] bool factorise(Matrix matrix);
  /// The same for stiffness + a damping + b mass. Condensation is quicker but does not pivot, so it is used only if it
  /// solves a trial to the relative `error`.
  [[nodiscard]] bool factorise(const Pencil& pencil, double a, double b, double error);

  /// The motion under a load, without its multipliers.
  void solve(const double* load, double* to) const;
  /// The same under the load factor x matrix x from. `to` may be `from`.
  void respond(double factor, Mat matrix, const double* from, double* to);
  void drop_multipliers(double* unknowns) const;

  [[nodiscard]] const Communicator& ranks() const { return ranks_; }

private:
  /// Returns the trial's error.
  [[nodiscard]] double condense(const Pencil& pencil, double a, double b);
  /// With the multipliers. Returns false if the matrix is singular.
  bool solve_for_all(const double* load, double* to) const;

  std::vector<int> multipliers_;
  std::string direct_;
  DefaultOptions options_;
  Communicator ranks_;
  bool condenses_;
  std::optional<Multiplier> multiplier_;
  Handle<KSP, KSPDestroy> condensed_;
  Handle<KSP, KSPDestroy> assembled_;  // Null while the other one serves.
  /// The pencil's, with its load replaced by what Sherman and Morrison's formula adds for each unit that is selected.
  std::optional<Pencil::Relief> relief_;
  std::vector<double> load_;
};

}  // namespace samara
