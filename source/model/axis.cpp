#include "model/axis.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "math/curve.hpp"

namespace samara {

Quat axes_along(const Vec3& tangent, const Vec3& second) {
  const Vec3 x = normalized(tangent);
  const Vec3 z = normalized(cross(x, second));
  return quaternion_of({x, cross(z, x), z});
}

namespace {

struct Misfit {
  double largest = 0.0;
  double squares = 0.0;
};

/// Distances of the points from the curve, measured across it.
Misfit misfit_of(const Curve& curve, std::span<const double> parameters, std::span<const Vec3> points) {
  Misfit misfit;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Curve::Sample sample = curve.at(parameters[i]);
    const double distance = norm(cross(points[i] - sample.position, normalized(sample.slope)));
    misfit = {std::max(misfit.largest, distance), misfit.squares + distance * distance};
  }
  return misfit;
}

/// The degree with the least scatter for each remaining degree of freedom, at a price for each coefficient. Noise is
/// thus not fitted. A few points that no lower degree explains are interpolated.
int best_degree(std::span<const double> parameters, std::span<const Vec3> points, double length) {
  constexpr double price = 1.25;
  constexpr int few = 8;
  const int count = static_cast<int>(points.size());
  const int highest = std::min({count - 2, 2 + 2 * static_cast<int>(std::sqrt(count)), 40});
  int best = 1;
  double best_score = std::numeric_limits<double>::infinity();
  double best_error = best_score;
  for (int degree = 1; degree <= highest; ++degree) {
    const Misfit misfit = misfit_of(Curve(parameters, points, degree), parameters, points);
    const double scatter = std::max(std::sqrt(misfit.squares / (count - 1 - degree)), 1e-14 * length);
    // Beyond what measuring errors explain, any gain is worth a coefficient.
    const double score = scatter * std::pow(price, degree) * std::max(1.0, std::pow(1e4 * scatter / length, 4));
    if (score >= best_score) continue;
    best = degree;
    best_score = score;
    best_error = misfit.largest;
  }
  return count <= few && best_error > 1e-4 * length ? count - 1 : best;
}

class FittedAxis final : public Axis {
public:
  FittedAxis(Curve curve, int intervals, const Vec3& normal, double error) : curve_(std::move(curve)), error_(error) {
    marks_.push_back({-1.0, 0.0, axes_along(curve_.at(-1.0).slope, normal)});
    for (int i = 1; i <= intervals; ++i) marks_.push_back(mark_at(marks_.back(), -1.0 + 2.0 * i / intervals));
  }

  [[nodiscard]] Pose at(double station, int /*member*/) const override {
    const double distance = station * length();
    const Mark& before = *(std::upper_bound(marks_.begin() + 1, marks_.end() - 1, distance,
                                            [](double d, const Mark& mark) { return d < mark.distance; }) -
                           1);
    double parameter = before.parameter;
    double missing = distance - before.distance;
    for (int iteration = 0; iteration < 8 && std::abs(missing) > 1e-15 * length(); ++iteration) {
      parameter += missing / norm(curve_.at(parameter).slope);
      missing = distance - before.distance - curve_.length(before.parameter, parameter);
    }
    return {curve_.at(parameter).position, carried(before, parameter)};
  }
  [[nodiscard]] const std::vector<double>& member_ends() const override { return ends_; }
  [[nodiscard]] double length() const override { return marks_.back().distance; }
  [[nodiscard]] double fit_error() const override { return error_; }

private:
  struct Mark {
    double parameter;
    double distance;
    Quat orientation;
  };

  /// Section axes carried without twist, by way of the tangent at the midpoint.
  [[nodiscard]] Quat carried(const Mark& from, double parameter) const {
    Quat orientation = from.orientation;
    for (const double next : {0.5 * (from.parameter + parameter), parameter}) {
      orientation =
          rotation_between(rotate(orientation, unit_vector(0)), normalized(curve_.at(next).slope)) * orientation;
    }
    return normalized(orientation);
  }
  [[nodiscard]] Mark mark_at(const Mark& from, double parameter) const {
    return {parameter, from.distance + curve_.length(from.parameter, parameter), carried(from, parameter)};
  }

  Curve curve_;
  double error_;
  std::vector<Mark> marks_;
  std::vector<double> ends_{0.0, 1.0};
};

class BeamDynAxis final : public Axis {
public:
  BeamDynAxis(const std::vector<std::vector<KeyPoint>>& members, int order) {
    for (const auto& member : members) {
      const double first = member.front().position.z;
      std::vector<double> parameters;
      std::vector<Vec3> positions;
      std::vector<Vec3> twists;
      for (const KeyPoint& point : member) {
        parameters.push_back(2.0 * (point.position.z - first) / (member.back().position.z - first) - 1.0);
        positions.push_back(point.position);
        twists.push_back({point.twist, 0.0, 0.0});
      }
      const int degree = std::min({order, static_cast<int>(member.size()) - 1, 6});
      lines_.emplace_back(parameters, positions, degree);
      twists_.emplace_back(parameters, twists, degree);
      error_ = std::max(error_, misfit_of(lines_.back(), parameters, positions).largest);
      length_ += lines_.back().length(-1.0, 1.0);
      ends_.push_back(length_);
    }
    for (double& end : ends_) end /= length_;
  }

  [[nodiscard]] Pose at(double station, int member) const override {
    const double parameter = 2.0 * (station - ends_[member]) / (ends_[member + 1] - ends_[member]) - 1.0;
    const auto [position, slope] = lines_[member].at(parameter);
    // Before twist, the section's x lies in the file's x-z plane.
    const Quat axes = axes_along(slope, cross(slope, Vec3{slope.z, 0.0, -slope.x}));
    const Quat twist = rotation_exp(-twists_[member].at(parameter).position);
    return Pose{{}, beamdyn_to_beam()} * Pose{position, axes * twist};
  }
  [[nodiscard]] const std::vector<double>& member_ends() const override { return ends_; }
  [[nodiscard]] double length() const override { return length_; }
  [[nodiscard]] double fit_error() const override { return error_; }

private:
  std::vector<Curve> lines_;
  std::vector<Curve> twists_;
  std::vector<double> ends_{0.0};
  double length_ = 0.0;
  double error_ = 0.0;
};

}  // namespace

std::shared_ptr<const Axis> fit_axis(std::span<const Vec3> points, const Vec3& normal) {
  std::vector<double> parameters{0.0};
  for (std::size_t i = 1; i < points.size(); ++i)
    parameters.push_back(parameters.back() + norm(points[i] - points[i - 1]));
  const double chords = parameters.back();
  for (double& parameter : parameters) parameter = 2.0 * parameter / chords - 1.0;

  const int degree = best_degree(parameters, points, chords);
  Curve curve(parameters, points, degree);
  const double error = misfit_of(curve, parameters, points).largest;
  return std::make_shared<FittedAxis>(std::move(curve), degree == 1 ? 1 : 64 * degree, normal, error);
}

Quat beamdyn_to_beam() { return {std::sqrt(0.5), {0.0, std::sqrt(0.5), 0.0}}; }

std::shared_ptr<const Axis> beamdyn_axis(const std::vector<std::vector<KeyPoint>>& members, int order) {
  return std::make_shared<BeamDynAxis>(members, order);
}

}  // namespace samara
