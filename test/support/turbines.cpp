#include "support/turbines.hpp"

#include <cmath>

#include "runtime/bytes.hpp"

namespace samara::test {

std::string turbine_model(const std::string& keys) {
  return "samara: 1\nturbine: {windio: '" + std::filesystem::absolute(small_turbine).string() + "', " + keys + "}\n";
}

Words plain_turbine(const Words& more) {
  Words options{"gravity=[0, 0, 0]",
                "turbine.blades.scale.stiffness=1e4",
                "turbine.tower={scale: {stiffness: 1e4}, damping: 0.001}",
                "components.hub.cone_angle=0",
                "components.drivetrain.outer_shape.uptilt=0",
                "components.blade.reference_axis.x={grid: [0, 1], values: [0, 0]}"};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

double mean_of(const Series& series, const std::string& channel, double from) {
  const int first = series.row_at(from);
  double sum = 0.0;
  for (int row = first; row + 1 < series.rows(); ++row)
    sum += 0.5 * (series.at(channel, row) + series.at(channel, row + 1));
  return sum / (series.rows() - 1 - first);
}

std::string wind_field(int steps, bool is_periodic, const std::function<Vec3(double, double, double)>& wind) {
  constexpr int points = 11;
  constexpr int tower_points = 3;
  std::string bytes;
  append_bytes(bytes, static_cast<std::int16_t>(is_periodic ? 8 : 7));
  for (const std::int32_t count : {points, points, tower_points, steps}) append_bytes(bytes, count);
  for (const float value :
       {10.0F, 10.0F, 0.5F, 10.0F, 70.0F, 20.0F, 1000.0F, -10000.0F, 2000.0F, 100.0F, 4000.0F, 0.0F})
    append_bytes(bytes, value);
  append_bytes(bytes, std::int32_t{6});
  bytes += "A test";
  for (int step = 0; step < steps; ++step) {
    for (int k = 0; k < points * points + tower_points; ++k) {
      const int row = k < points * points ? k / points : points * points - k;
      const Vec3 value = wind(0.5 * step - (is_periodic ? 0.0 : 5.0),
                              k < points * points ? 10.0 * (k % points) - 50.0 : 0.0, 20.0 + 10.0 * row);
      for (const double scaled : {1000.0 * value.x - 10000.0, 2000.0 * value.y + 100.0, 4000.0 * value.z})
        append_bytes(bytes, static_cast<std::int16_t>(std::lround(scaled)));
    }
  }
  return bytes;
}

std::string mock_discon() {
  return (std::filesystem::path(program()).parent_path() / "test/libmock_discon.so").string();
}

}  // namespace samara::test
