#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "analysis/failure.hpp"
#include "analysis/level.hpp"
#include "model/ensemble.hpp"
#include "model/statistics.hpp"
#include "runtime/archive.hpp"
#include "runtime/communicator.hpp"

namespace samara {

struct Engine;

/// The static or dynamic runs of an ensemble's members, one row of results at a time. Each member has its own times,
/// and ends or fails on its own. It needs a Session. All that is not const is collective, and throws InputError on all
/// ranks or on none. Any other exception is local to its rank, and fatal.
class Simulation {
public:
  /// `ensemble` must outlive this. `solver` names a preset.
  Simulation(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks);
  ~Simulation();

  /// Finds the steady state of the members that start from one. Before `start` it may be moved, and found again.
  void settle();
  void head_for(int member, const Level& level);

  /// Finds the state of each member's first row.
  void start();
  /// Takes each member that is running to its next row.
  void advance();

  /// Until further notice, these replace a table of the member's model: one of its factors, or one coordinate of a
  /// drive, which has `signal` at `time` and goes on with its rate and acceleration.
  void set_factor(int member, int factor, double value);
  void set_course(int member, int drive, int coordinate, double time, const Signal& signal);
  /// Of an ensemble of one: what is set, or else what the table says.
  [[nodiscard]] Signal course_at(int drive, int coordinate, double time) const;
  /// Ends a member's run.
  void stop(int member, Failure failure);

  /// Of an ensemble of one, at a row. Reading forgets any failure since.
  void exchange(Archive& archive);
  [[nodiscard]] Motion motion_at(const Place& place) const;
  /// Of all the mesh's nodes.
  [[nodiscard]] std::vector<Motion> node_motions() const;

  [[nodiscard]] std::size_t sample_size() const;
  /// Reads all members' probes.
  void read(std::span<double> sample);
  /// The same, but the sample is complete only after `wait_for_kernels`.
  void start_reading(std::span<double> sample);
  /// It may be called from several threads.
  [[nodiscard]] Readings view(std::span<const double> sample, int member) const;

  [[nodiscard]] bool is_running(int member) const;
  [[nodiscard]] const std::optional<Failure>& failure(int member) const;
  [[nodiscard]] double time(int member) const;
  [[nodiscard]] std::int64_t steps(int member) const;
  [[nodiscard]] Statistics statistics(int member) const;
  /// The linear solver has failed for several members at once, and cannot tell which is to blame. Nothing more happens;
  /// run them again in smaller ensembles.
  [[nodiscard]] bool is_spoilt() const;

  [[nodiscard]] Engine& engine() { return *engine_; }

private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace samara
