#include "analysis/mesh_check.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "runtime/words.hpp"

namespace samara {
namespace {

/// In time steps. While an element is bent a little, its error is in proportion to its deflection, and a rare look is
/// enough; a prime factor keeps that from falling in step with a period. A shape that lasts for fewer steps than the
/// short interval is not resolved in time either.
constexpr int short_interval = 4;
constexpr int long_interval = 19 * short_interval;

template <class T>
std::span<double> as_numbers(std::vector<T>& items) {
  return {reinterpret_cast<double*>(items.data()), items.size() * sizeof(T) / sizeof(double)};
}

}  // namespace

MeshCheck::MeshCheck(const System& system)
    : system_(system),
      error_(system),
      yardsticks_(system.mesh().divisions().size()),
      looks_(system.ensemble().size()),
      is_remembered_(looks_.size()),
      is_suspect_(looks_.size()),
      is_bent_(looks_.size()),
      largest_(looks_.size()),
      errors_(system.mesh().model().beams.size()),
      past_(errors_.size()) {
  const Mesh& mesh = system.mesh();
  int shared = 0;
  for (int beam = 0; beam < std::ssize(errors_); ++beam) {
    Yardstick& yardstick = yardsticks_[mesh.division_index(beam)];
    if (yardstick.length == 0.0)
      yardstick = yardstick_of(mesh.shape(beam), analysis_of(mesh.model().beams[beam].member));
    const auto ranks =
        std::span(system.numbering().vertex_ranks).subspan(mesh.vertex(beam, 0), mesh.division(beam).elements());
    const bool is_shared = std::ranges::count(ranks, ranks[0]) < std::ssize(ranks);
    shared_starts_.push_back(is_shared ? shared : none);
    if (is_shared) shared += mesh.division(beam).elements();
  }
  shared_.resize(shared);
}

bool MeshCheck::enlist(int member, std::int64_t steps, bool is_answer) {
  if (steps == 0 || (!is_answer && steps % short_interval != 0)) return false;
  const bool is_regular = steps % long_interval == 0;
  // The first regular look may find a swinging beam just where it started, and then needs to know how far it has been.
  const bool is_early =
      steps >= short_interval && steps < long_interval && std::has_single_bit(static_cast<std::uint64_t>(steps));
  looks_[member] = is_answer || is_regular ? Look::at_error : (is_early ? Look::at_size : Look::not_at_all);
  is_suspect_[member] = looks_[member] != Look::at_error;
  // What is remembered must not depend on where a run ends, since another may go on from there.
  is_remembered_[member] = (is_regular || is_early) && analysis_of(member).type == Analysis::Type::dynamics;
  return true;
}

void MeshCheck::enlist_bent() {
  std::ranges::fill(is_bent_, 0.0);
  const std::vector<int>& elements = error_.find_bent();
  for (std::size_t e = 0; e < elements.size(); ++e) {
    if (elements[e] != 0) is_bent_[system_.pattern().pieces[e].member] = 1.0;
  }
  system_.ranks().raise(is_bent_);
  for (std::size_t m = 0; m < looks_.size(); ++m) {
    if (is_suspect_[m] && is_bent_[m] != 0.0) looks_[m] = Look::at_error;
    is_suspect_[m] = false;
  }
}

void MeshCheck::share(std::span<const ElementError> own) {
  const Mesh& mesh = system_.mesh();
  for (int beam = 0; beam < std::ssize(errors_); ++beam) {
    if (shared_starts_[beam] == none) continue;
    const bool is_due = looks_[mesh.model().beams[beam].member] != Look::not_at_all;
    for (int e = 0; e < mesh.division(beam).elements(); ++e) {
      const int index = system_.directory().beam_elements[mesh.vertex(beam, e)];
      shared_[shared_starts_[beam] + e] = is_due && index != none ? own[index] : ElementError{};
    }
  }
  system_.ranks().merge(as_numbers(shared_));
}

double MeshCheck::limit(int beam) const {
  const Mesh& mesh = system_.mesh();
  const Analysis& analysis = analysis_of(mesh.model().beams[beam].member);
  // A small shape does not end a run as soon, least of all one that may be the start of a large motion. And with
  // BeamDyn's quadrature the aim is BeamDyn's result, on a mesh that its files often leave coarse.
  const double size = mesh.division(beam).quadrature == Quadrature::automatic ? errors_[beam].deflection : 0.0;
  return analysis.mesh_tolerance / std::max(size, analysis.type == Analysis::Type::dynamics ? 0.2 : 0.4);
}

void MeshCheck::judge(int beam, std::span<const ElementError> own) {
  const Mesh& mesh = system_.mesh();
  const int first = system_.directory().beam_elements[mesh.vertex(beam, 0)];
  const int member = mesh.model().beams[beam].member;
  errors_[beam] = {};
  if (first == none || looks_[member] == Look::not_at_all) return;
  const Division& division = mesh.division(beam);
  const std::span<const ElementError> elements(
      shared_starts_[beam] == none ? &own[first] : &shared_[shared_starts_[beam]], division.elements());
  const Yardstick& yardstick = yardsticks_[mesh.division_index(beam)];
  if (looks_[member] == Look::at_error) errors_[beam] = beam_error(elements, division, yardstick, past_[beam]);
  if (is_remembered_[member]) {
    const Extent now = deflection_of(elements, yardstick);
    past_[beam] = {std::max(past_[beam].shift, now.shift), std::max(past_[beam].turn, now.turn)};
  }
}

bool MeshCheck::measure() {
  if (std::ranges::count(is_suspect_, true) > 0) enlist_bent();
  if (std::ranges::count(looks_, Look::not_at_all) == std::ssize(looks_)) return false;
  const std::span<const ElementError> own = error_.estimate(looks_);
  if (!shared_.empty()) share(own);
  bool has_large = false;
  for (int beam = 0; beam < std::ssize(errors_); ++beam) {
    judge(beam, own);
    const int member = system_.mesh().model().beams[beam].member;
    has_large |= errors_[beam].part > analysis_of(member).mesh_tolerance;
    largest_[member] = std::max(largest_[member], errors_[beam].part);
  }
  std::ranges::fill(looks_, Look::not_at_all);
  system_.ranks().raise(largest_);
  if (system_.ranks().max(has_large ? 1.0 : 0.0) == 0.0) return false;
  system_.ranks().raise(as_numbers(errors_));
  return true;
}

std::optional<Failure> MeshCheck::verdict(int member, const std::string& when) {
  const Mesh& mesh = system_.mesh();
  for (int beam = system_.ensemble().starts(member).beams; beam < system_.ensemble().starts(member + 1).beams; ++beam) {
    const bool is_refused = errors_[beam].part > limit(beam);
    if (errors_[beam].part <= analysis_of(member).mesh_tolerance || (!is_refused && has_noted_)) continue;
    const auto percent = [](double part) { return std::ceil(1e3 * part - 1e-9) / 10.0; };
    const int elements = mesh.division(beam).elements();
    const std::string where = mesh.shape(beam).order_at.text();
    const std::string finding =
        words(where, where.empty() ? "" : ": ", "beam ", mesh.model().beams[beam].name, is_refused ? " is too" : " is",
              " coarse for its deformation ", when, ": with ", elements, elements == 1 ? " element" : " elements",
              " of order ", mesh.shape(beam).order, ", its shape is wrong by about ", percent(errors_[beam].part),
              "% of its deflection");
    if (is_refused) {
      return Failure{true, words(finding, ", and the limit is ", percent(limit(beam)),
                                 "%. Raise its order or elements; or check the loads, if it should not bend so far. "
                                 "analysis.mesh_tolerance sets the limit")};
    }
    has_noted_ = true;
    if (system_.ranks().rank() == 0)
      std::fprintf(stderr,
                   "samara: note: %s. Raise its order or elements. %s summary.json has the largest mesh_error\n",
                   finding.c_str(), looks_.size() > 1 ? "Each case's" : "The run's");
  }
  return std::nullopt;
}

void MeshCheck::exchange(Archive& archive) {
  if (past_.empty()) return;
  system_.ranks().raise(as_numbers(past_));
  const std::size_t size = past_.size() * sizeof(Extent);
  std::string bytes(reinterpret_cast<const char*>(past_.data()), size);
  archive.exchange("largest_deflections", bytes);
  if (bytes.size() != size) bytes.assign(size, '\0');
  std::ranges::copy(bytes, reinterpret_cast<char*>(past_.data()));
}

}  // namespace samara
