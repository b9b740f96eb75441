#include "unit/bench.hpp"

#include <algorithm>
#include <limits>

#include "system/modal_tuning.hpp"

namespace samara::test {
namespace {

const TimeStep step(0.05, 0.7);

Job job_of(const std::string& model) {
  const Folder folder;
  return Study(folder.write("model.yaml", model)).job();
}

Ensemble alone(const Job& job) {
  Ensemble ensemble;
  ensemble.add(job.model, {});
  return ensemble;
}

}  // namespace

Stage Bench::dynamic_stage() { return {.velocity = step.velocity_gain(), .acceleration = step.acceleration_gain()}; }

Bench::Bench(const std::string& model, unsigned seed)
    : random(seed), job(job_of(model)), ensemble(alone(job)), system(ensemble, Communicator::self()) {
  tune_modal_damping(system, {Request{}});
  begin(dynamic_stage());
  system.schedule().close(0, Transition::Closing::accept_step);
}

void Bench::begin(const Stage& stage) {
  const auto opening = stage.velocity > 0.0 ? Transition::Opening::step : Transition::Opening::hold;
  system.schedule().open(0, {stage, 0.3, {.opening = opening, .order = 1, .step = step}});
  system.schedule().set_activity(0, Activity::renewing);
  system.begin();
  std::vector<Frame> frames(system.numbering().blocks());
  to_host(frames.data(), system.context().frames, frames.size());
  unknowns.clear();
  for (const Frame& frame : frames) {
    for (int i = 0; i < block_size; ++i)
      unknowns.push_back(random.between(-1.0, 1.0) * (i < 3 ? 0.01 : 0.1) / frame.weight[i / 3]);
  }
  static_cast<void>(residual(unknowns));
}

std::vector<double> Bench::residual(const std::vector<double>& at) {
  to_space(reinterpret_cast<double*>(system.unknowns()), at.data(), at.size());
  system.update();
  std::vector<double> values(at.size());
  to_host(values.data(), reinterpret_cast<const double*>(system.residual()), values.size());
  return values;
}

std::vector<double> Bench::buffer() const {
  std::vector<double> values(system.pattern().entries);
  to_host(values.data(), system.context().tangent, values.size());
  return values;
}

std::vector<double> Bench::dense_tangent() {
  static_cast<void>(residual(unknowns));
  system.tangent();
  const std::vector<double> values = buffer();
  std::vector<double> dense(unknowns.size() * unknowns.size());
  for (const Piece& piece : system.pattern().pieces) {
    const auto index = [&](int k) {
      return block_size * system.pattern().blocks_of(piece)[k / block_size] + k % block_size;
    };
    for (int k = 0; k < piece.size() * piece.size(); ++k)
      dense[index(k / piece.size()) * unknowns.size() + index(k % piece.size())] += values[piece.entry + k];
  }
  return dense;
}

double relative_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0.0;
  double difference = 0.0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (std::isnan(a[k] - b.at(k))) return std::numeric_limits<double>::infinity();
    largest = std::max(largest, std::abs(a[k]));
    difference = std::max(difference, std::abs(a[k] - b[k]));
  }
  return difference / largest;
}

}  // namespace samara::test
