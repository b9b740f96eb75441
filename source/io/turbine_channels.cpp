// A turbine's channels, with OpenFAST's names, frames and units.

#include <fmt/format.h>

#include <algorithm>

#include "io/model_channels.hpp"
#include "model/turbine_gauges.hpp"

namespace samara {
namespace {

constexpr double degrees = 180.0 / std::numbers::pi;

/// Says each channel's name, unit and value once. It is gone through for the names, and then for each row's values.
template <class Put>
void describe(const TurbineGauges& gauges, double density, const Readings& readings, Put& put) {
  const auto vector = [&](const char* pattern, const char* unit, const Vec3& value, int blade = 0) {
    for (int i = 0; i < 3; ++i) put(pattern, unit, value[i], blade, static_cast<char>('x' + i));
  };
  const TurbineGauges::Drivetrain drive = gauges.drivetrain(readings);
  const TurbineGauges::Tower tower = gauges.tower(readings);
  const Vec3& wind = readings.rotors[0].hub_wind;
  put("Wind1VelX", "m/s", wind.x);
  put("Wind1VelY", "m/s", wind.y);
  put("Wind1VelZ", "m/s", wind.z);
  put("Azimuth", "deg", degrees * drive.azimuth - 360.0 * std::floor((degrees * drive.azimuth + 1e-9) / 360.0));
  put("RotSpeed", "rpm", drive.rotor_speed / rpm);
  put("GenSpeed", "rpm", drive.generator_speed / rpm);
  put("GenTq", "kN-m", 1e-3 * drive.generator_torque);
  put("GenPwr", "kW", 1e-3 * drive.power);
  put("NacYaw", "deg", degrees * tower.yaw);

  const double power = drive.air_load.angular.x * drive.rotor_speed;
  const double speed = drive.mean_wind.x;
  const double force = 0.5 * density * std::numbers::pi * std::pow(gauges.radius() * speed, 2);
  vector("RtAeroF{1}h", "N", drive.air_load.linear);
  vector("RtAeroM{1}h", "N-m", drive.air_load.angular);
  put("RtAeroPwr", "W", power);
  put("RtAeroCp", "-", force > 0.0 ? power / (force * speed) : 0.0);
  put("RtAeroCt", "-", force > 0.0 ? drive.air_load.linear.x / force : 0.0);
  put("RtTSR", "-", force > 0.0 ? drive.rotor_speed * gauges.radius() / speed : 0.0);
  put("RtVAvgxh", "m/s", speed);
  put("RotThrust", "kN", 1e-3 * drive.shaft_load.linear.x);
  put("RotTorq", "kN-m", 1e-3 * drive.shaft_load.angular.x);
  put("LSSTipMya", "kN-m", 1e-3 * drive.shaft_load.angular.y);
  put("LSSTipMza", "kN-m", 1e-3 * drive.shaft_load.angular.z);

  for (int k = 1; k <= gauges.blades(); ++k) {
    const TurbineGauges::Blade blade = gauges.blade(readings, k - 1);
    put("BldPitch{0}", "deg", degrees * blade.pitch, k);
    vector("B{0}TipTD{1}r", "m", blade.tip_deflection, k);
    vector("B{0}TipRD{1}r", "-", blade.tip_rotation, k);
    vector("B{0}RootF{1}r", "N", blade.root_load.linear, k);
    vector("B{0}RootM{1}r", "N-m", blade.root_load.angular, k);
  }
  put("TTDspFA", "m", tower.top_displacement.x);
  put("TTDspSS", "m", tower.top_displacement.y);
  put("YawBrTAxp", "m/s^2", tower.top_acceleration.x);
  put("YawBrTAyp", "m/s^2", tower.top_acceleration.y);
  vector("YawBrF{1}p", "kN", 1e-3 * tower.top_load.linear);
  vector("YawBrM{1}p", "kN-m", 1e-3 * tower.top_load.angular);
  vector("TwrBsF{1}t", "kN", 1e-3 * tower.base_load.linear);
  vector("TwrBsM{1}t", "kN-m", 1e-3 * tower.base_load.angular);
}

}  // namespace

void ModelChannels::add_turbine() {
  const TurbineGauges gauges(model_);
  const double density = model_.rotors[0].aerodynamics.density;
  const Probes& probes = channels_.probes = TurbineGauges::probes(model_);
  const std::vector<Motion> places(probes.places.size());
  const std::vector<Vec6> sections(probes.sections.size());
  const std::vector<LinkReading> joints(probes.joints.size());
  const RotorReading rotor;
  auto name = [&](const char* pattern, const char* unit, double /*value*/, int blade = 0, char axis = ' ') {
    channels_.names.push_back(fmt::format(fmt::runtime(pattern), blade, axis));
    channels_.units.emplace_back(unit);
  };
  describe(gauges, density, {.places = places, .sections = sections, .joints = joints, .rotors = {&rotor, 1}}, name);
  for (const char* headline :
       {"RotSpeed", "BldPitch1", "GenPwr", "RtAeroFxh", "B1TipTDxr", "B1RootMyr", "TTDspFA", "TwrBsMyt"})
    channels_.headline.push_back(std::ranges::find(channels_.names, headline) - channels_.names.begin());

  writers_.emplace_back([gauges, density](const Readings& readings, double* to) {
    auto write = [&](const char* /*pattern*/, const char* /*unit*/, double value, int /*blade*/ = 0,
                     char /*axis*/ = ' ') { *to++ = value; };
    describe(gauges, density, readings, write);
    return to;
  });
}

}  // namespace samara
