#include "system/norms.hpp"

namespace samara {
namespace {

constexpr int longest_run = 256;

std::vector<Norms::Run> runs_of(const System& system) {
  std::vector<Norms::Run> runs;
  for (int b = 0; b < system.numbering().owned; ++b) {
    const int member = system.blocks()[b].member;
    if (runs.empty() || runs.back().member != member || runs.back().count == longest_run)
      runs.push_back({member, b, 0});
    ++runs.back().count;
  }
  return runs;
}

}  // namespace

Norms::Norms(System& system)
    : system_(system),
      host_runs_(runs_of(system)),
      runs_(upload("samara::norms::runs", host_runs_)),
      of_runs_(host_runs_.size()) {
  bool is_one_each = system.ranks().size() == 1 && std::ssize(host_runs_) == system.ensemble().size();
  for (int r = 0; r < std::ssize(host_runs_); ++r) is_one_each = is_one_each && host_runs_[r].member == r;
  if (!is_one_each) of_members_.resize(system.ensemble().size());
}

std::span<const Norms::Sizes> Norms::measure(const Vec6* unknowns, Vec6* reference) {
  static Label label = "samara::norms";
  system_.schedule().send_activities();
  const Context all = system_.context();
  const Vec6* residual = system_.last_residual().data();
  const Run* runs = runs_.data();
  Sizes* of_runs = of_runs_.data();
  const int workers = on_device ? (host_runs_.empty() || host_runs_[0].count <= 32 ? 32 : 128) : 1;
  const std::size_t bytes = workers * sizeof(Sizes);
  for_teams(
      label, host_runs_.size(), {workers, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const Run& run = runs[team.league_rank()];
        if (!all.is_active(run.member)) return;
        auto* partial = Scratch(team, bytes).take<Sizes>(workers);
        const auto larger = [](const Sizes& a, const Sizes& b) {
          return Sizes{a.change > b.change ? a.change : b.change, a.residual > b.residual ? a.residual : b.residual};
        };
        share(team, workers, [&](int worker) {
          Sizes largest;
          for (int b = run.first + worker; b < run.first + run.count; b += workers) {
            prefetch_ahead(b, all.blocks, all.frames, unknowns, reference, residual);
            largest = larger(largest,
                             {all.blocks[b].is_node ? weighted_square(all.frames[b], unknowns[b] - reference[b]) : 0.0,
                              weighted_square(all.frames[b], residual[b])});
            reference[b] = unknowns[b];
          }
          partial[worker] = largest;
        });
        for (int half = workers / 2; half > 0; half /= 2)
          share(team, half, [&](int k) { partial[k] = larger(partial[k], partial[k + half]); });
        share(team, 1, [&](int /*first*/) {
          of_runs[team.league_rank()] = {std::sqrt(partial[0].change), std::sqrt(partial[0].residual)};
        });
      });
  wait_for_kernels();
  if (of_members_.empty()) return of_runs_;

  std::ranges::fill(of_members_, Sizes{});
  for (std::size_t r = 0; r < host_runs_.size(); ++r) {
    Sizes& sizes = of_members_[host_runs_[r].member];
    sizes = {std::max(sizes.change, of_runs_[r].change), std::max(sizes.residual, of_runs_[r].residual)};
  }
  system_.ranks().raise({reinterpret_cast<double*>(of_members_.data()), 2 * of_members_.size()});
  return of_members_;
}

}  // namespace samara
