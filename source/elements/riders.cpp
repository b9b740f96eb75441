#include "elements/riders.hpp"

#include <algorithm>

#include "math/polynomial.hpp"

namespace samara {
namespace {

/// Returns where it starts.
int append_basis(std::vector<double>& to, std::size_t nodes, double xi) {
  const Basis basis = lagrange_basis(lobatto_rule(static_cast<int>(nodes)).points, xi);
  to.insert(to.end(), basis.values.begin(), basis.values.end());
  return static_cast<int>(to.size() - nodes);
}

}  // namespace

Riders::Riders(std::vector<RiderSpot> spots, const BeamTables& beams) : beams_(beams) {
  std::vector<double> bases;
  for (int r = 0; r < std::ssize(spots); ++r) {
    const int basis = spots[r].basis = append_basis(bases, spots[r].nodes, spots[r].xi);
    if (r == 0 || spots[r].element != spots[r - 1].element) host_groups_.push_back({spots[r].element, r, 0, basis});
    ++host_groups_.back().count;
    most_nodes_ = std::max(most_nodes_, spots[r].nodes);
  }
  groups_ = upload("samara::riders::groups", host_groups_);
  spots_ = upload("samara::riders::spots", spots);
  bases_ = upload("samara::riders::bases", bases);
  loads_ = cleared<RiderLoad>("samara::riders::loads", spots.size());
}

Riders::Cuts Riders::cuts_of(std::span<const BeamSpot> sections) const {
  std::vector<Cut> cuts;
  std::vector<double> bases;
  for (const BeamSpot& section : sections) {
    // At its ends, an element's residual says all.
    if (std::abs(section.xi) > 1.0 - 1e-9) continue;
    const auto group = std::ranges::find(host_groups_, section.element, &Group::element);
    if (group != host_groups_.end())
      cuts.push_back({static_cast<int>(group - host_groups_.begin()), section.output,
                      append_basis(bases, section.form->nodes.size(), section.xi), section.xi});
  }
  return {upload("samara::riders::cuts", cuts), upload("samara::riders::cut_bases", bases)};
}

void Riders::add_outboard(const Context& context, const Cuts& cuts, Vec6* sections) const {
  static Label label = "samara::riders::read_sections";
  const View all = view();
  const Cut* each = cuts.cuts.data();
  const double* bases = cuts.bases.data();
  for_each(
      label, cuts.cuts.size(), KOKKOS_LAMBDA(int c) {
        const Cut& cut = each[c];
        const Group& group = all.groups[cut.group];
        const Piece& piece = all.beams.elements[group.element].piece;
        Vec3 position;
        for (int j = 0; j < piece.count; ++j)
          position += bases[cut.basis + j] * View::node(context, piece, j).displacement;
        for (int r = group.first; r < group.first + group.count; ++r) {
          const double beyond = all.spots[r].xi - cut.xi;
          const double share = 2.0 * std::abs(beyond) < all.spots[r].width ? 0.5 + beyond / all.spots[r].width
                                                                           : (beyond > 1e-9 ? 1.0 : 0.0);
          sections[cut.output] += share * moved(all.loads[r].load, all.loads[r].position - position);
        }
      });
}

}  // namespace samara
