#include "turbine/operating_law.hpp"

#include <algorithm>

namespace samara {
namespace {

constexpr double trial_wind = 8.0;

double best_tip_speed_ratio(const RigidRotor& rotor, double pitch) {
  double best = 3.0;  // Also for a rotor that gets no power, as in a vacuum.
  double most = 0.0;
  for (int k = 30; k <= 140; ++k) {
    const double speed = 0.1 * k * trial_wind / rotor.radius();
    if (const double power = speed * rotor.torque(trial_wind, speed, pitch); power > most)
      std::tie(best, most) = std::pair{0.1 * k, power};
  }
  return best;
}

}  // namespace

OperatingLaw::OperatingLaw(const Model& model)
    : ratings_(model.turbine->ratings),
      rotor_(model),
      rated_torque_(ratings_.power * model.turbine->losses() / ratings_.speed) {
  ratings_.least_speed = std::max(ratings_.least_speed, 0.05 * ratings_.speed);
  if (ratings_.tip_speed_ratio == 0.0) ratings_.tip_speed_ratio = best_tip_speed_ratio(rotor_, least_pitch(trial_wind));
  const double wind = rotor_.radius() / std::max(ratings_.tip_speed_ratio, 1.0);  // For a speed of one.
  gain_ = std::max(rotor_.torque(wind, 1.0, least_pitch(0.8 * wind * ratings_.speed)), 0.0);
}

double OperatingLaw::least_pitch(double wind) const {
  return ratings_.least_pitch.empty() ? ratings_.fine_pitch : ratings_.least_pitch.at(wind).value;
}

OperatingPoint OperatingLaw::point(double wind) const {
  Trim trim(*this, wind, {ratings_.speed});
  while (!trim.take(rotor_.torque(wind, trim.point().speed, trim.point().pitch))) {
  }
  return trim.point();
}

Trim::Trim(const OperatingLaw& law, double wind, const OperatingPoint& start)
    : law_(&law), least_pitch_(law.least_pitch(wind)), high_(1.0 + law.ratings().feathered_pitch - least_pitch_) {
  const Ratings& ratings = law.ratings();
  const double range = ratings.speed - ratings.least_speed;
  at_ = start.speed < ratings.speed && range > 0.0 ? std::max(start.speed - ratings.least_speed, 0.0) / range
                                                   : 1.0 + std::max(start.pitch - least_pitch_, 0.0);
}

OperatingPoint Trim::point() const {
  return {std::lerp(law_->ratings().least_speed, law_->ratings().speed, std::min(at_, 1.0)),
          least_pitch_ + std::max(at_ - 1.0, 0.0), torque_};
}

bool Trim::take(double torque) {
  const double rated = law_->rated_torque();
  const double best = law_->best_torque(point().speed);
  torque_ = at_ > 1.0 ? rated : std::clamp(torque, at_ == 0.0 ? 0.0 : best, at_ == 1.0 ? rated : best);
  const double excess = (torque - torque_) / rated;
  (excess > 0.0 ? low_ : high_) = at_;
  if (std::abs(excess) < 1e-5 || high_ <= 0.0 || high_ - low_ < 1e-9 || ++tries_ == 100) return true;

  const bool pitches = at_ > 1.0 || (at_ == 1.0 && excess > 0.0);
  double slope = pitches ? -6.0 : -1.0;
  if (last_at_ >= 0.0 && (last_at_ - 1.0) * (at_ - 1.0) >= 0.0)
    slope = std::min((excess - last_excess_) / (at_ - last_at_), -0.05);
  last_at_ = at_;
  last_excess_ = excess;
  const double reach = pitches ? 0.1 : 0.4;
  const double next = at_ + std::clamp(-excess / slope, -reach, reach);
  // The law jumps at rated and at least speed, so the search stops at each on its way.
  at_ = (next - 1.0) * (at_ - 1.0) < 0.0 ? 1.0 : std::max(next, 0.0);
  if (at_ <= low_ || at_ >= high_) at_ = 0.5 * (std::max(low_, 0.0) + high_);
  return false;
}

}  // namespace samara
