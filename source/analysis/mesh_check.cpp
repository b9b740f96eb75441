#include "analysis/mesh_check.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/words.hpp"

namespace samara {

MeshCheck::MeshCheck(const System& system) : system_(system), error_(system) {
  for (int m = 0; m < system.ensemble().size(); ++m)
    least_limit_ = std::min(least_limit_, system.ensemble().member(m).analysis.mesh_tolerance);
}

bool MeshCheck::measure() {
  const std::vector<double>& errors = error_.estimate();
  const bool has_large = std::ranges::any_of(errors, [&](double error) { return error > least_limit_; });
  if (system_.ranks().max(has_large ? 1.0 : 0.0) == 0.0) return false;

  const Mesh& mesh = system_.mesh();
  means_.assign(mesh.model().beams.size(), 0.0);
  peaks_ = means_;
  for (int beam = 0; beam < std::ssize(means_); ++beam) {
    for (int e = 0; e < mesh.division(beam).elements(); ++e) {
      const int index = system_.directory().beam_elements[mesh.vertex(beam, e)];
      if (index == none) continue;
      const Span span = mesh.division(beam).span(e);
      means_[beam] += (span.to - span.from) * errors[index];
      peaks_[beam] = std::max(peaks_[beam], errors[index]);
    }
  }
  system_.ranks().add_up(means_);
  system_.ranks().raise(peaks_);
  return true;
}

std::optional<Failure> MeshCheck::verdict(int member, const std::string& when) {
  const Mesh& mesh = system_.mesh();
  const double mean_limit = system_.ensemble().member(member).analysis.mesh_tolerance;
  const double peak_limit = 10.0 * mean_limit;  // For one element.
  for (int beam = system_.ensemble().starts(member).beams; beam < system_.ensemble().starts(member + 1).beams; ++beam) {
    if (means_[beam] <= mean_limit && peaks_[beam] <= peak_limit) continue;
    error_.forget(member);
    const bool is_local = means_[beam] <= mean_limit;
    const int elements = mesh.division(beam).elements();
    return Failure{true, words("beam ", mesh.model().beams[beam].name, " is too coarse for its deformation ", when,
                               ": with ", elements, elements == 1 ? " element" : " elements", " of order ",
                               mesh.shape(beam).order, ", the shape of ", is_local ? "one element" : "the beam",
                               " is wrong by about ", std::ceil(1e3 * (is_local ? peaks_ : means_)[beam]) / 10.0,
                               "%, and the limit is ", 100.0 * (is_local ? peak_limit : mean_limit),
                               "%. Raise its order or elements; or check the loads, if it should not bend so far. "
                               "analysis.mesh_tolerance sets the limit")};
  }
  return std::nullopt;
}

}  // namespace samara
