#include "controllers/swap_array.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/words.hpp"
#include "turbine/operating_law.hpp"

namespace samara {
namespace {

/// In the order of SwapArray::measured, which is also that of checkpoints.
constexpr std::array<int, 34> measured_records = {2,  111, 4,  33, 34, 14, 15, 20,  21,  23, 24, 27,
                                                  30, 31,  32, 37, 53, 54, 60, 69,  70,  71, 73, 74,
                                                  75, 76,  77, 78, 82, 83, 84, 109, 110, 112};

/// Records in which anything but zero asks for something that samara does not have.
struct Demand {
  int first;
  int last;
  const char* what;
};

/// These replace a command, so a run cannot go on without them.
constexpr Demand refused[] = {
    {55, 55, "hands the pitch to a controller of the host's, and samara has none beside it"},
    {56, 56, "hands the torque to a controller of the host's, and samara has none beside it"},
    {102, 102, "drives the yaw by a torque or a spring, and samara follows only a yaw rate, in record 48"}};

/// These act on nothing in a turbine without such parts, in OpenFAST too.
constexpr Demand passed_over[] = {{41, 41, "a yaw torque; only a yaw rate, in record 48, is followed"},
                                  {65, 65, "values for the host to log"},
                                  {72, 72, "a resistance for starting the generator"},
                                  {80, 80, "a slip current; the torque in record 47 is followed"},
                                  {92, 94, "a change of the wind"},
                                  {98, 98, "a safety system"},
                                  {108, 108, "a yaw brake"},
                                  {120, 122, "flaps"},
                                  {2501, 2600, "a lidar"},
                                  {2601, 2800, "the lengths of cables"},
                                  {2801, 3000, "tuned mass dampers"}};

/// The first of its records that is set, or zero.
int record_of(const Demand& demand, const SwapArray& swap) {
  for (int record = demand.first; record <= demand.last; ++record) {
    if (swap(record) != 0.0F) return record;
  }
  return 0;
}

/// Of a field, or over the rows of a table.
double mean_speed(const Model& model) {
  const Wind& given = model.rotors[0].wind;
  if (given.field) return given.field->grid.mean_speed;
  const Table& speed = model.factors[given.factor + wind::speed];
  if (speed.times().size() < 2) return speed.at(0.0).value;
  const double first = speed.times().front();
  const double last = speed.times().back();
  return (speed.integral(last).value - speed.integral(first).value) / (last - first);
}

/// A library that leaves this in the demands for single blades controls them collectively.
constexpr float untouched = 1.2345e-30F;

/// About the x axis, from axes that are turned by `angle` to those that are not.
Vec3 unturned(const Vec3& a, double angle) { return rotate(rotation_exp(Vec3{angle, 0.0, 0.0}), a); }

}  // namespace

SwapArray::SwapArray(const Model& model) {
  const Turbine& turbine = *model.turbine;
  const Ratings& r = turbine.ratings;
  const double gear = turbine.gear_ratio;
  const std::pair<int, double> constants[] = {
      {3, model.analysis.step},
      {5, r.fine_pitch},
      {6, r.fine_pitch},
      {7, r.feathered_pitch},
      {8, -r.pitch_rate},
      {9, r.pitch_rate},
      {13, r.power},
      {16, OperatingLaw(model).gain() * turbine.gearbox_efficiency / (gear * gear * gear)},
      {17, gear * r.least_speed},
      {18, gear * r.speed},
      {19, gear * r.speed},
      {22, r.power / (turbine.generator_efficiency * gear * r.speed)},
      {28, 1.0},  // Each blade has its own pitch demand.
      {35, 1.0},  // The generator is connected.
      {42, untouched},
      {61, static_cast<double>(turbine.pitch_joints.size())},
      {62, 300.0},
      {63, 165.0},   // Room for what it logs, and where that starts.
      {66, 1001.0},  // Where the motions of the platform start. They are zero.
      {95, model.rotors[0].aerodynamics.density},
      {96, mean_speed(model)},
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
  const Vec3 shear = unturned(drive.shaft_load.linear, drive.azimuth);
  const Vec3 top = rotate(rotation_exp(Vec3{0.0, 0.0, -tower.yaw}), tower.top_load.angular);
  const Vec3& nodding = tower.nacelle_angular_acceleration;
  const std::array values{now.time,
                          shear.y,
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
                          shear.z};
  static_assert(values.size() == measured_records.size());
  Measured result{};
  std::ranges::transform(values, result.begin(), [](double value) { return static_cast<float>(value); });
  return result;
}

bool SwapArray::has_single_pitches() const { return (*this)(42) != untouched && (*this)(61) <= 3.0F; }

void SwapArray::put(const Measured& values, bool is_first) {
  SwapArray& swap = *this;
  for (std::size_t k = 0; k < values.size(); ++k) swap(measured_records[k]) = values[k];
  swap(11) = swap(is_first ? 4 : (has_single_pitches() ? 42 : 45));
}

void SwapArray::get(Commands& commands) const {
  const SwapArray& swap = *this;
  for (const Demand& demand : refused) {
    if (const int record = record_of(demand, swap))
      throw ControllerFailure(
          words("with record ", record, " it ", demand.what, "; have it leave that record at zero"));
  }
  // At 16 the brake's torque is that of record 107.
  if (swap(36) != 0.0F && (swap(36) != 16.0F || swap(107) != 0.0F))
    throw ControllerFailure(
        "with record 36 it applies the shaft's brake, which is modelled only for a turbine that is parked");
  if (swap(35) != 0.0F && swap(35) != 1.0F)
    throw ControllerFailure(words("with record 35 it asks for generator ", swap(35),
                                  ", and there is only one; have it set 1, or 0 for none"));
  if (swap(42) != untouched && !has_single_pitches() && (swap(43) != swap(42) || swap(44) != swap(42)))
    throw ControllerFailure(
        "with records 42 to 44 it pitches three blades singly, and the rotor has more; have it pitch them together");
  for (int k = 0; k < std::ssize(commands.pitch); ++k) commands.pitch[k] = swap(has_single_pitches() ? 42 + k : 45);
  commands.generator_torque = swap(35) == 0.0F ? 0.0 : swap(47);
  commands.yaw_rate = swap(48);
}

std::string SwapArray::next_note() {
  for (std::size_t k = 0; k < std::size(passed_over); ++k) {
    const int record = (noted_ >> k & 1U) == 0 ? record_of(passed_over[k], *this) : 0;
    if (record == 0) continue;
    noted_ |= 1U << k;
    return words("record ", record, " of the controller is passed over: it is for ", passed_over[k].what);
  }
  return {};
}

}  // namespace samara
