// The controller `builtin`. Its settings are the `frequency` [rad/s] and the `damping` ratio of its speed loops.

#include <algorithm>

#include "controllers/registry.hpp"
#include "io/text/text.hpp"
#include "model/survey.hpp"
#include "runtime/bytes.hpp"
#include "turbine/operating_law.hpp"

namespace samara {
namespace {

/// About the shaft, with the generator.
double drivetrain_inertia(const Model& model) {
  const Rotor& rotor = model.rotors[0];
  const Joint& generator = model.joints[model.turbine->generator_joint];
  std::vector<Place> parts{{Place::Kind::body, rotor.hub}, generator.between[1]};
  for (const int blade : rotor.blades) parts.push_back({Place::Kind::beam, blade});
  return dot(rotor.axis, survey_of_parts(model, parts).inertia * rotor.axis) + generator.turn_law.inertia;
}

/// By how much the air's torque falls for each radian of pitch, over pitch. Near rated wind that is almost nothing, and
/// it is taken to be a part of what it is further up.
Table pitch_sensitivity(const OperatingLaw& law) {
  const double first_wind = law.ratings().speed * law.rotor().radius() / law.ratings().tip_speed_ratio;
  std::vector<double> pitches;
  std::vector<double> slopes;
  for (int k = 0; k <= 16; ++k) {
    const double wind = first_wind * (1.0 + 0.12 * k);
    const auto [speed, pitch, torque] = law.point(wind);
    if (pitch <= law.least_pitch(wind) || (!pitches.empty() && pitch <= pitches.back())) continue;
    pitches.push_back(pitch);
    slopes.push_back(std::max((torque - law.rotor().torque(wind, speed, pitch + 0.02)) / 0.02, 5.0 * torque));
  }
  return pitches.empty() ? Table({0.0}, {5.0 * law.rated_torque()}) : Table(pitches, slopes);
}

/// Two PI loops on the filtered speed. The torque's holds the least or the rated speed, and between them it rests on
/// the best torque. The pitch's takes over at rated torque. Both make the drivetrain a damped oscillator.
class Builtin final : public Controller {
public:
  explicit Builtin(const Model& model)
      : turbine_(*model.turbine),
        law_(model),
        inertia_(drivetrain_inertia(model)),
        sensitivity_(pitch_sensitivity(law_)) {
    const ControllerChoice& choice = turbine_.controller;
    allow_settings(choice, {"frequency", "damping"});
    const auto setting = [&](const char* name, double otherwise) {
      const double value =
          choice.settings.contains(name) ? finite_number(choice.settings.at(name), choice.where) : otherwise;
      if (value <= 0.0) throw InputError(choice.where, std::string(name) + " must be above zero");
      return value;
    };
    frequency_ = setting("frequency", 0.2 * law_.ratings().speed);
    damping_ = setting("damping", 1.0);
  }

  void command(const Measurements& now, Commands& commands) override {
    const double to_shaft = turbine_.gear_ratio / turbine_.gearbox_efficiency;
    const double speed = now.drivetrain.generator_speed / turbine_.gear_ratio;
    const double wind = norm(now.drivetrain.mean_wind);
    State& s = state_;
    if (s.has_started == 0.0) {
      const double torque = commands.generator_torque * to_shaft;
      s = {1.0, speed, speed, wind, torque, torque, commands.pitch[0], commands.pitch[0]};
    }
    const auto follow = [&](double& value, double input, double rate) {
      value += (input - value) * now.step * rate / (1.0 + now.step * rate);
    };
    follow(s.half_filtered_speed, speed, 18.0 * frequency_);
    follow(s.speed, s.half_filtered_speed, 18.0 * frequency_);
    follow(s.wind, wind, frequency_);

    control_torque(now.step);
    control_pitch(now.step);
    commands.generator_torque = s.torque / to_shaft;
    std::ranges::fill(commands.pitch, s.pitch);
  }

  [[nodiscard]] std::string save() const override {
    std::string bytes;
    append_bytes(bytes, state_);
    return bytes;
  }
  void restore(const std::string& state) override {
    state_ = Bytes(state, turbine_.controller.where, "the checkpoint is of another controller").value<State>();
  }

private:
  struct State {
    double has_started = 0.0;
    double half_filtered_speed = 0.0;
    double speed = 0.0;
    double wind = 0.0;
    double torque_integral = 0.0;
    double torque = 0.0;
    double pitch_integral = 0.0;
    double pitch = 0.0;
  };

  /// One step of a PI loop whose integral stays within the limits, and whose output changes by at most `reach`.
  void regulate(double error, double gain, double step, std::pair<double, double> limits, double reach,
                double& integral, double& output) const {
    integral = std::clamp(integral + gain * frequency_ * frequency_ * error * step, limits.first, limits.second);
    const double wanted =
        std::clamp(integral + gain * 2.0 * damping_ * frequency_ * error, limits.first, limits.second);
    output = std::clamp(wanted, output - reach, output + reach);
  }

  [[nodiscard]] double full_torque() const {
    const double part = law_.ratings().holds_power ? std::clamp(state_.speed / law_.ratings().speed, 0.92, 2.0) : 1.0;
    return law_.rated_torque() / part;
  }

  void control_torque(double step) {
    const Ratings& ratings = law_.ratings();
    State& s = state_;
    const double full = full_torque();
    const double best = std::min(law_.best_torque(s.speed), full);
    const bool is_fast = s.speed > 0.5 * (ratings.least_speed + ratings.speed);
    // While the blades are pitched, a lull is theirs to deal with.
    const double pitched = std::clamp((s.pitch - law_.least_pitch(s.wind)) / 0.02, 0.0, 1.0);
    const std::pair limits =
        is_fast ? std::pair{std::min(std::lerp(best, full, pitched), std::max(s.torque_integral, best)), full}
                : std::pair{0.0, best};
    regulate(s.speed - (is_fast ? ratings.speed : ratings.least_speed), inertia_, step, limits,
             ratings.torque_rate * step, s.torque_integral, s.torque);
    if (pitched == 1.0 && is_fast && s.torque >= 0.98 * full) s.torque_integral = s.torque = full;
  }

  void control_pitch(double step) {
    const Ratings& ratings = law_.ratings();
    State& s = state_;
    // While the torque can still rise, the pitch waits for a higher speed.
    const double error = s.speed - ratings.speed * (1.0 + 0.15 * std::max(1.0 - s.torque / full_torque(), 0.0));
    regulate(error, inertia_ / sensitivity_.at(s.pitch).value, step,
             {std::min(law_.least_pitch(s.wind), ratings.feathered_pitch), ratings.feathered_pitch},
             ratings.pitch_rate * step, s.pitch_integral, s.pitch);
  }

  const Turbine& turbine_;
  OperatingLaw law_;
  double inertia_;
  Table sensitivity_;
  double frequency_;
  double damping_;
  State state_;
};

}  // namespace

std::unique_ptr<Controller> make_builtin_controller(const Model& model) { return std::make_unique<Builtin>(model); }

}  // namespace samara
