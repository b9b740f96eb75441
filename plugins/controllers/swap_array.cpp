#include "controllers/swap_array.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace samara {
namespace {

/// In the order of SwapArray::measured.
constexpr std::array<int, 34> measured_records = {2,  3,  4,  33, 34, 14, 15, 20, 21, 23, 24, 27, 30, 31, 32,  37,  53,
                                                  54, 60, 69, 70, 71, 73, 74, 75, 76, 77, 78, 82, 83, 84, 109, 110, 61};

/// A library that leaves this in the demands for single blades controls them collectively.
constexpr float untouched = 1.2345e-30F;

/// About the x axis, from axes that are turned by `angle` to those that are not.
Vec3 unturned(const Vec3& a, double angle) { return rotate(rotation_exp(Vec3{angle, 0.0, 0.0}), a); }

}  // namespace

SwapArray::SwapArray(const Turbine& turbine) {
  const Ratings& r = turbine.ratings;
  const double gear = turbine.gear_ratio;
  const std::pair<int, double> constants[] = {{5, r.fine_pitch},
                                              {6, r.fine_pitch},
                                              {7, r.feathered_pitch},
                                              {8, -r.pitch_rate},
                                              {9, r.pitch_rate},
                                              {13, r.power},
                                              {17, gear * r.least_speed},
                                              {18, gear * r.speed},
                                              {19, gear * r.speed},
                                              {22, r.power / (turbine.generator_efficiency * gear * r.speed)},
                                              {28, 1.0},  // Each blade has its own pitch demand.
                                              {35, 1.0},  // The generator is connected.
                                              {42, untouched},
                                              {62, 300.0},
                                              {63, 165.0},  // Room for what it logs, and where that starts.
                                              {129, static_cast<double>(records_.size())}};
  for (const auto& [record, value] : constants) (*this)(record) = static_cast<float>(value);
}

SwapArray::Measured SwapArray::measured(const Measurements& now) {
  constexpr double turn = 2.0 * std::numbers::pi;
  const TurbineGauges::Drivetrain& drive = now.drivetrain;
  const TurbineGauges::Tower& tower = now.tower;
  double pitch[3] = {};
  Vec3 root[3];  // Without the pitch.
  for (std::size_t k = 0; k < std::min<std::size_t>(now.blades.size(), 3); ++k) {
    pitch[k] = now.blades[k].pitch;
    root[k] = rotate(rotation_exp(Vec3{0.0, 0.0, -pitch[k]}), now.blades[k].root_load.angular);
  }
  const Vec3& hub = drive.shaft_load.angular;
  const Vec3 fixed = unturned(hub, drive.azimuth);
  const Vec3 top = rotate(rotation_exp(Vec3{0.0, 0.0, -tower.yaw}), tower.top_load.angular);
  const Vec3& nodding = tower.nacelle_angular_acceleration;
  const std::array values{now.time,
                          now.step,
                          pitch[0],
                          pitch[1],
                          pitch[2],
                          hub.x * drive.rotor_speed,
                          drive.power,
                          drive.generator_speed,
                          drive.rotor_speed,
                          drive.generator_torque,
                          std::remainder(std::atan2(now.hub_wind.y, now.hub_wind.x) - tower.yaw, turn),
                          std::hypot(now.hub_wind.x, now.hub_wind.y),
                          root[0].y,
                          root[1].y,
                          root[2].y,
                          tower.yaw,
                          tower.top_acceleration.x,
                          tower.top_acceleration.y,
                          drive.azimuth - turn * std::floor(drive.azimuth / turn),
                          root[0].x,
                          root[1].x,
                          root[2].x,
                          hub.y,
                          hub.z,
                          fixed.y,
                          fixed.z,
                          top.y,
                          top.z,
                          nodding.x,
                          nodding.y,
                          nodding.z,
                          hub.x,
                          drive.shaft_load.linear.x,
                          static_cast<double>(now.blades.size())};
  static_assert(values.size() == measured_records.size());
  Measured result{};
  std::ranges::transform(values, result.begin(), [](double value) { return static_cast<float>(value); });
  return result;
}

void SwapArray::put(const Measured& values) {
  for (std::size_t k = 0; k < values.size(); ++k) (*this)(measured_records[k]) = values[k];
}

void SwapArray::get(Commands& commands) const {
  const SwapArray& swap = *this;
  if (swap(36) != 0.0F)
    throw ControllerFailure("it applies the shaft's brake, which is modelled only for a turbine that is parked");
  const bool is_individual = swap(42) != untouched && commands.pitch.size() <= 3;
  for (int k = 0; k < std::ssize(commands.pitch); ++k) commands.pitch[k] = swap(is_individual ? 42 + k : 45);
  commands.generator_torque = swap(35) == 0.0F ? 0.0 : swap(47);
  commands.yaw_rate = swap(48);
}

}  // namespace samara
