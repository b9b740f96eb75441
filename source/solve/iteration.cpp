#include "solve/iteration.hpp"

namespace samara {

using Tangent = NewtonSettings::Tangent;

void Iteration::start(const NewtonSettings& wanted) {
  settings = wanted;
  outcome = {};
  convergence_.reset();
  iterations_with_tangent_ = 0;
  if (settings.tangent != Tangent::kept || age_.is_worn()) has_tangent_ = false;
  is_tangent_inherited_ = has_tangent_;
}

bool Iteration::judge(double correction, double residual, std::optional<bool> verdict) {
  if (!convergence_) {
    convergence_.emplace(settings.tolerance, residual);
    return true;
  }
  convergence_->add(correction, residual);
  ++counts.iterations;
  ++iterations_with_tangent_;
  if (++outcome.iterations == 1) outcome.first_correction = correction;
  if (correction > settings.largest_correction) {
    outcome.status = NewtonOutcome::Status::too_far;
    return false;
  }
  if ((settings.is_linear && outcome.iterations == 2) ||
      (verdict ? *verdict || convergence_->is_round_off() : convergence_->is_reached())) {
    outcome.status = NewtonOutcome::Status::converged;
    age_.add_step(iterations_with_tangent_);
    return false;
  }
  return settings.is_linear || (outcome.iterations < settings.max_iterations &&
                                !(settings.has_branches && is_tangent_inherited_ && convergence_->is_lost()));
}

bool Iteration::renew(bool always) {
  const bool is_lagged = !always && (settings.tangent == Tangent::kept || settings.tangent == Tangent::renewed);
  if (is_lagged && has_tangent_ && (settings.is_linear || iterations_with_tangent_ < 2 || !convergence_->is_slow()))
    return false;
  has_tangent_ = true;
  is_tangent_inherited_ = false;
  iterations_with_tangent_ = 0;
  age_.renew();
  ++counts.factorizations;
  return true;
}

}  // namespace samara
