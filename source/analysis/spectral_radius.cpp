#include "analysis/spectral_radius.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace samara {
namespace {

/// At a spectral radius of zero, the stiffest modes forget a corner in three steps. A corner between two rows of the
/// grid takes one more, and so does the return to the model's radius, which looks back by a step.
constexpr int calming_steps = 5;

/// Whether the speed of a course, as the time grid sees it, jumps at a row: by over 1%, and by a second difference that
/// stands out from its neighbours. That of a smooth motion does not, nor does it where only the acceleration jumps.
bool has_corner(const Course& course, const Analysis& analysis, std::int64_t row) {
  const auto advance = [&](std::int64_t from) {
    const double time = analysis.start + static_cast<double>(from) * analysis.step;
    return course.at(analysis.start, time + analysis.step).value - course.at(analysis.start, time).value;
  };
  std::array<double, 5> bends{};
  for (int i = 0; i < std::ssize(bends); ++i) {
    const std::int64_t at = std::max<std::int64_t>(row + i - 2, 1);  // The start has its own impulse.
    bends[i] = advance(at) - advance(at - 1);
  }
  const auto [least, most] = std::ranges::minmax(bends);
  const double largest = std::max(-least, most);
  return std::abs(bends[2]) > std::max(0.25 * largest, 0.01 * std::abs(advance(row))) &&
         std::abs(bends[1] - 2.0 * bends[2] + bends[3]) > 0.75 * std::max(largest, most - least);
}

std::vector<std::int64_t> find_corners(const Model& model) {
  const Analysis& analysis = model.analysis;
  std::vector<std::int64_t> corners;
  for (const Drive& drive : model.drives) {
    for (const Course& course : drive) {
      std::int64_t row = 1;
      for (const double time : course.table.times()) {
        const double before = std::floor((time - analysis.start) / analysis.step);
        if (time <= analysis.start || before > static_cast<double>(step_count(analysis))) continue;
        const auto first = static_cast<std::int64_t>(before);
        for (row = std::max(row, first); row <= first + 1; ++row) {
          if (has_corner(course, analysis, row)) corners.push_back(row);
        }
      }
    }
  }
  std::ranges::sort(corners);
  return corners;
}

/// The fastest steady turning that the model announces [rad/s].
double fastest_spin(const Model& model) {
  double fastest = model.spin.speed;
  for (const Beam& beam : model.beams) fastest = std::max(fastest, norm(beam.velocity.angular));
  for (const Drive& drive : model.drives) {
    for (const Course& course : std::span(drive).subspan(3)) {
      const std::vector<double>& values = course.table.values();
      const std::vector<double>& times = course.table.times();
      if (course.is_speed) {
        for (const double speed : values) fastest = std::max(fastest, std::abs(speed));
      } else if (times.size() > 1) {
        const double span = std::max(times.back() - times.front(), model.analysis.end - model.analysis.start);
        fastest = std::max(fastest, std::abs(values.back() - values.front()) / span);
      }
    }
  }
  return model.turbine ? std::max(fastest, model.turbine->ratings.speed) : fastest;
}

/// The method's history is in fixed axes, while a beam's stiff directions turn. That makes the modes which a step does
/// not resolve grow, in each step by up to 1.5 times the angle that it turns through. Damping must outweigh that.
double stable_radius(const Model& model) {
  const double turn = model.beams.empty() ? 0.0 : fastest_spin(model) * model.analysis.step;
  return std::clamp(1.0 - 2.0 * turn, 0.0, model.analysis.spectral_radius);
}

}  // namespace

SpectralRadius::SpectralRadius(const Model& model) : usual_(stable_radius(model)), corners_(find_corners(model)) {}

double SpectralRadius::after(std::int64_t row) const {
  const auto corner = std::ranges::upper_bound(corners_, row - calming_steps);
  return corner != corners_.end() && *corner <= row ? 0.0 : usual_;
}

}  // namespace samara
