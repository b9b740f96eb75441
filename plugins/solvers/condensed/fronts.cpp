#include "solvers/condensed/fronts.hpp"

#include "solvers/condensed/front_kernels.hpp"

namespace samara::condensed {
namespace {

/// Runs body(front, scratch) for the fronts of one level.
template <class Body>
struct OverFronts {
  FrontTables tables;
  int first;
  std::size_t bytes;
  Body body;

  SAMARA_INLINE void operator()(const Team& team) const {
    body(FrontView<Pack>(team, tables, first + team.league_rank()), Scratch(team, bytes).take<double>(0));
  }
};

template <class Level, class Body>
void for_fronts(Label& label, const FrontTables& tables, const Level& level, bool factorises, const Body& body) {
  const std::size_t bytes = sizeof(double) * FrontView<Pack>::scratch_doubles(level.most_blocks, factorises);
  const int threads = block_size * level.most_blocks * (factorises ? parts_of(level.most_blocks, 4) : 1);
  for_teams(label, level.fronts, {threads, bytes}, OverFronts<Body>{tables, level.first_front, bytes, body});
}

}  // namespace

Fronts::Fronts(const Plan& plan, const Context& context)
    : elements_(context.tangent),
      activities_(context.activities),
      fronts_(upload("samara::condensed::fronts", plan.fronts)),
      parts_(upload("samara::condensed::parts", plan.parts)),
      blocks_(upload("samara::condensed::blocks", plan.blocks)),
      positions_(upload("samara::condensed::positions", plan.positions)),
      matrices_(allocate<double>("samara::condensed::factors", plan.matrix_entries)),
      remainders_("samara::condensed::remainders", plan.remainder_entries),
      interface_parts_(upload("samara::condensed::interface_parts", plan.interface_parts)),
      interface_pieces_(upload("samara::condensed::interface_pieces", plan.interface.pieces)),
      interface_values_("samara::condensed::interface_buffer", plan.interface.entries),
      failed_("samara::condensed::failed", 1) {
  for (const Level& level : plan.levels) {
    levels_.push_back(
        {level.first_front, level.fronts, level.most_blocks, Gather<Vec6>("samara::condensed::reduce", level.targets)});
  }
}

FrontTables Fronts::tables() const {
  return {fronts_.data(), parts_.data(),    blocks_.data(),     positions_.data(),
          elements_,      matrices_.data(), remainders_.data(), activities_};
}

bool Fronts::factorise(double tolerance) {
  static Label label = "samara::condensed::factorise";
  static Label interface_label = "samara::condensed::interface_buffer";
  const FrontTables all = tables();
  int* failed = failed_.data();
  clear(failed_);
  for (const Launch& level : levels_) {
    for_fronts(
        label, all, level, true,
        KOKKOS_LAMBDA(const FrontView<Pack>& front, double* scratch) { front.factorise(scratch, tolerance, failed); });
  }
  const Part* parts = interface_parts_.data();
  const Piece* pieces = interface_pieces_.data();
  double* values = interface_values_.data();
  for_teams(
      interface_label, interface_parts_.size(), {}, KOKKOS_LAMBDA(const Team& team) {
        const Piece& piece = pieces[team.league_rank()];
        const double* from = all.values(parts[team.league_rank()]);
        share(team, piece.size() * piece.size(), [&](int k) { values[piece.entry + k] = from[k]; });
      });
  int has_failed = 0;
  to_host(&has_failed, failed, 1);
  return has_failed == 0;
}

void Fronts::reduce(Vec6* vector) const {
  static Label label = "samara::condensed::reduce";
  for (const Launch& level : levels_) {
    Vec6* slots = level.gather.slots();
    for_fronts(
        label, tables(), level, false,
        KOKKOS_LAMBDA(const FrontView<Pack>& front, double* scratch) { front.reduce(scratch, vector, slots); });
    level.gather.sum(KOKKOS_LAMBDA(int block, const Vec6& sum) { vector[block] += sum; });
  }
}

void Fronts::substitute(Vec6* vector) const {
  static Label label = "samara::condensed::substitute";
  for (std::size_t level = levels_.size(); level-- > 0;) {
    for_fronts(
        label, tables(), levels_[level], false,
        KOKKOS_LAMBDA(const FrontView<Pack>& front, double* scratch) { front.substitute(scratch, vector); });
  }
}

}  // namespace samara::condensed
