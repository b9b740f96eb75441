#pragma once

#include <optional>

#include "api/inputs.hpp"
#include "api/points.hpp"
#include "api/snapshot.hpp"
#include "driver/commands.hpp"
#include "io/results/checkpoint.hpp"
#include "turbine/plant.hpp"

namespace samara::api {

/// What api::Simulation does; see there. It sets the solver up when that is first needed, and again, from the state
/// that it has reached, whenever the caller has added to the model.
class CoupledRun {
public:
  explicit CoupledRun(Options options);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] CallerInputs& inputs() { return inputs_; }
  /// Started, and with all that has been added.
  [[nodiscard]] Plant& plant();

  void step();
  [[nodiscard]] std::span<const double> channels();
  [[nodiscard]] Motion motion(const std::string& place);

  int add_points(const std::string& part, std::span<const Vector> points);
  [[nodiscard]] std::size_t point_count(int set) const;
  void set_load(const std::string& place, const Load& load);
  void set_loads(int set, std::span<const Load> loads);
  void get_motions(int set, std::span<Motion> motions);

  void save();
  void restore();
  void write_checkpoint(const std::filesystem::path& file);
  void read_checkpoint(const std::filesystem::path& file);

private:
  struct PointSet {
    int first_factor;
    std::vector<PointGauge> gauges;
  };
  /// The model as it was when the solver was set up.
  struct Built {
    samara::Model model;
    Ensemble ensemble;
  };

  [[nodiscard]] bool is_static() const { return job_.model.analysis.type == Analysis::Type::statics; }
  void set_up();
  void find_equilibrium();
  void require_count(int set, std::size_t count) const;
  /// The plant, if it has a state that can be kept.
  [[nodiscard]] Plant& sound_plant();
  [[nodiscard]] CheckpointOwner owner() const;

  Options options_;
  Communicator ranks_ = Communicator::world();
  std::unique_ptr<Study> study_;
  Job job_;
  Mesh mesh_;
  CallerInputs inputs_;
  std::vector<PointSet> sets_;
  std::map<std::string, int> load_factors_;  // By place.
  std::vector<double> first_factors_;        // Those of the initial state.
  std::string identity_;                     // Of the files as they were read.
  int known_additions_ = 0;
  std::unique_ptr<Built> built_;
  std::unique_ptr<Plant> plant_;
  std::vector<double> values_;
  bool has_values_ = false;
  Snapshot saved_{false};
};

}  // namespace samara::api
