#include "system/error_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace samara {
namespace {

using Rows = ErrorRows;

constexpr int stiffness_rows = SectionData<double>::mass_field;

/// Makes the rows of elements. Equal ones are stored once.
class RowBuilder {
public:
  Rows rows_of(const BeamShape& shape, const Division& division, int element) {
    const Span span = division.span(element);
    std::vector<ElementRule::Point> points = element_rule(shape, division.quadrature, span).points;
    const bool lacks_stiffness =
        std::erase_if(points, [](const auto& at) { return at.mass_weight == 0.0 && at.stiffness_weight > 0.0; }) > 0;
    Rows rows{.points = static_cast<int>(points.size())};
    rows.rule = store_rule(points, shape.order);
    if (lacks_stiffness) rows.stiffness = store_stiffness(points, shape, span);
    return rows;
  }

  std::vector<double> finish() && {
    pool_.resize(pool_.size() + max_lanes);  // A pack reads beyond its row, into lanes that are never summed.
    return std::move(pool_);
  }

private:
  std::size_t store_rule(const std::vector<ElementRule::Point>& points, int order) {
    const std::size_t count = points.size();
    std::vector<double> rows(rule_rows * count);
    double weights = 0.0;
    double moments = 0.0;
    for (std::size_t q = 0; q < count; ++q) {
      const double from_root = points[q].xi + 1.0;
      const double weight = points[q].mass_weight;
      if (weight > 0.0) {
        rows[share_row * count + q] = (from_root - weights) / weight;
        rows[arm_row * count + q] = (0.5 * from_root * from_root - from_root * weights + moments) / weight;
      }
      rows[xi_row * count + q] = points[q].xi;
      rows[weight_row * count + q] = weight;
      weights += weight;
      moments += weight * from_root;
    }
    const std::vector<double>& nodes = lobatto_rule(order + 1).points;
    rows.push_back(-2.0);  // The first node is inboard of every point.
    rows.insert(rows.end(), nodes.begin() + 1, nodes.end());
    const auto [known, is_new] = rules_.try_emplace(rows, pool_.size());
    if (is_new) pool_.insert(pool_.end(), rows.begin(), rows.end());
    return known->second;
  }

  std::ptrdiff_t store_stiffness(const std::vector<ElementRule::Point>& points, const BeamShape& shape,
                                 const Span& span) {
    std::vector<double> rows(stiffness_rows * points.size());
    for (std::size_t q = 0; q < points.size(); ++q) {
      const Mat6 stiffness = section_at(shape, span.station(points[q].xi)).stiffness;
      for (int i = 0; i < block_size; ++i) {
        for (int j = i; j < block_size; ++j)
          rows[SectionData<double>::packed(i, j) * points.size() + q] = points[q].mass_weight * stiffness[i][j];
      }
    }
    // Along a uniform beam, they differ by round-off.
    const auto is_near = [](double a, double b) { return std::abs(a - b) <= 1e-14 * std::abs(a); };
    if (!std::ranges::equal(rows, last_stiffness_, is_near)) {
      last_start_ = std::ssize(pool_);
      pool_.insert(pool_.end(), rows.begin(), rows.end());
      last_stiffness_ = std::move(rows);
    }
    return last_start_;
  }

  std::vector<double> pool_;
  std::map<std::vector<double>, std::size_t> rules_;
  std::vector<double> last_stiffness_;
  std::ptrdiff_t last_start_ = none;
};

}  // namespace

ErrorTables make_error_tables(const System& system) {
  const Mesh& mesh = system.mesh();
  RowBuilder builder;
  std::vector<Rows> rows(system.batches().beams.sizes().elements);
  std::vector<std::vector<int>> firsts(mesh.divisions().size());  // The first copy of each element.
  for (int beam = 0; beam < std::ssize(mesh.model().beams); ++beam) {
    const Division& division = mesh.division(beam);
    std::vector<int>& first = firsts[mesh.division_index(beam)];
    first.resize(division.elements(), none);
    for (int e = 0; e < division.elements(); ++e) {
      const int index = system.directory().beam_elements[mesh.vertex(beam, e)];
      if (index == none) continue;
      if (first[e] == none) first[e] = index;
      rows[index] = first[e] == index ? builder.rows_of(mesh.shape(beam), division, e) : rows[first[e]];
    }
  }
  const auto note = [&](const Riders& riders, int Rows::*group) {
    for (int g = 0; g < std::ssize(riders.groups()); ++g) rows[riders.groups()[g].element].*group = g;
  };
  note(system.batches().rotors.riders(), &Rows::strips);
  note(system.batches().couplings.riders(), &Rows::couplings);
  return {std::move(rows), std::move(builder).finish()};
}

}  // namespace samara
