#include "solve/convergence.hpp"

#include <algorithm>

namespace samara {
namespace {

constexpr double residual_round_off = 1e-13;
/// A tangent and its factorisation, in iterations.
constexpr double tangent_cost = 16.0;

}  // namespace

void Convergence::add(double correction, double residual) {
  // One correction shows no rate yet, and the residual, which weighs stiff modes most, may flatter.
  constexpr double least_first_rate = 0.03;
  const double of_corrections =
      iterations_ == 0 ? least_first_rate : (correction > 0.0 ? correction / correction_ : 0.0);
  earlier_rate_ = rate_;
  rate_ = std::max(of_corrections, residual > residual_round_off ? residual / residual_ : 0.0);
  correction_ = correction;
  residual_ = residual;
  ++iterations_;
}

bool Convergence::is_round_off() const { return correction_ <= 1e-12 && residual_ <= 100.0 * residual_round_off; }

bool Convergence::is_reached() const {
  const double error = rate_ < 0.5 ? correction_ * rate_ / (1.0 - rate_) : correction_;
  const bool has_fallen = residual_ <= std::max(1e-3 * first_residual_, residual_round_off);
  return (error <= tolerance_ && residual_ <= tolerance_ && has_fallen) || is_round_off();
}

bool Convergence::is_slow() const {
  // Where a rotor meets its support, an old tangent passes the error back and forth, and only every other iteration
  // gains.
  const double in_two = rate_ * std::min(rate_, earlier_rate_);
  const double in_four = in_two * in_two;
  return in_two > 0.25 || std::max(correction_, residual_) * in_four * in_four > tolerance_;
}

bool Convergence::is_lost() const { return iterations_ >= 2 && rate_ > 0.5; }

void TangentAge::add_step(int iterations) {
  ++steps_;
  iterations_ += iterations;
  is_worn_ = iterations * steps_ > iterations_ + tangent_cost;
}

}  // namespace samara
