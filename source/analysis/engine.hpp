#pragma once

#include <deque>
#include <string>
#include <vector>

#include "analysis/diagnosis.hpp"
#include "analysis/load_stepper.hpp"
#include "analysis/mesh_check.hpp"
#include "analysis/time_stepper.hpp"
#include "solve/newton.hpp"
#include "system/sensors.hpp"

namespace samara {

/// All that a Simulation is made of, for the analyses that reach into it.
struct Engine {
  /// A dynamic run may first need a static one.
  struct Member {
    Member(Diagnosis& diagnosis, int index, const Analysis& analysis);

    [[nodiscard]] const Procedure& main() const {
      return is_static ? static_cast<const Procedure&>(loading) : stepping;
    }

    bool is_static;
    LoadStepper loading;
    TimeStepper stepping;
    Procedure* current;
  };

  Engine(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks);

  /// Solves, for all members that have not failed and that `wants` picks, until each has reached its next row. Returns
  /// whether there were any.
  bool reach_next_rows(bool (*wants)(const Member&));

  System system;
  Sensors sensors;
  Diagnosis diagnosis;
  Newton newton;
  MeshCheck mesh_check;
  std::deque<Member> members;
  bool is_spoilt = false;

private:
  /// Where a member is on its way to its next row.
  enum class Turn : std::uint8_t { resting, pending, unusual, advanced, enlisted };

  [[nodiscard]] int size() const { return static_cast<int>(members.size()); }
  void solve_once();
  void report();
  void check_meshes();

  std::vector<Turn> turns_;
};

}  // namespace samara
