#include "analysis/simulation.hpp"

#include "analysis/load_stepper.hpp"
#include "analysis/time_stepper.hpp"
#include "solvers/registry.hpp"
#include "system/modal_tuning.hpp"
#include "system/sensors.hpp"

namespace samara {

struct Simulation::Parts {
  Parts(const Model& model, const Probes& probes, const std::string& solver)
      : analysis(model.analysis),
        is_static(analysis.type == Analysis::Type::statics),
        system(model),
        sensors(system, probes),
        newton(system, solver),
        loading(system, newton, is_static ? analysis.end : analysis.start) {
    if (!is_static) stepping.emplace(system, newton);
  }

  const Analysis& analysis;
  bool is_static;
  System system;
  Sensors sensors;
  Newton newton;
  LoadStepper loading;
  std::optional<TimeStepper> stepping;
  std::int64_t rows = 0;
};

Simulation::Simulation(const Model& model, const Probes& probes, const std::string& solver) {
  check(register_solvers());
  parts_ = std::make_unique<Parts>(model, probes, solver);
}

Simulation::~Simulation() = default;

std::optional<Failure> Simulation::start() {
  Parts& p = *parts_;
  if (!p.stepping) {
    p.loading.start();
    return std::nullopt;
  }
  while (p.analysis.start_in_equilibrium && !p.loading.finished()) {
    if (auto failure = p.loading.advance()) return failure;
  }
  tune_modal_damping(p.system, p.loading.stage(p.loading.load()), p.analysis.start);
  return p.stepping->start();
}

std::optional<Failure> Simulation::advance() {
  auto failure = parts_->stepping ? parts_->stepping->advance() : parts_->loading.advance();
  if (!failure) ++parts_->rows;
  return failure;
}

const Readings& Simulation::read() { return parts_->sensors.read(); }

bool Simulation::finished() const {
  return parts_->stepping ? parts_->stepping->finished() : parts_->loading.finished();
}

double Simulation::time() const {
  return parts_->stepping ? parts_->stepping->time() : parts_->loading.load() * parts_->analysis.end;
}

Statistics Simulation::statistics() const {
  const Parts& p = *parts_;
  const Newton::Counts& counts = p.newton.counts();
  return {p.newton.solver_name(),
          block_size * p.system.numbering().total,
          p.rows,
          p.stepping ? p.stepping->retries() : p.loading.retries(),
          counts.iterations,
          counts.linear_iterations,
          counts.factorizations};
}

}  // namespace samara
