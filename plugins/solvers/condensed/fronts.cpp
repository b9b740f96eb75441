#include "solvers/condensed/fronts.hpp"

#include "solvers/condensed/front_factor.hpp"
#include "solvers/condensed/front_solve.hpp"

namespace samara::condensed {
namespace {

/// Runs body(front) for the fronts of one level.
template <class Kind, class Body>
struct OverFronts {
  FrontTables tables;
  int first;
  std::size_t bytes;
  Body body;

  SAMARA_INLINE void operator()(const Team& team) const {
    body(Kind(team, tables, first + team.league_rank(), Scratch(team, bytes).take<double>(0)));
  }
};

template <class Kind, class Level, class Body>
void for_fronts(Label& label, const FrontTables& tables, const Level& level, const Body& body) {
  const TeamShape shape = Kind::shape(level.most_blocks);
  for_teams<typename Kind::Bounds>(label, level.fronts, shape,
                                   OverFronts<Kind, Body>{tables, level.first_front, shape.scratch_bytes, body});
}

}  // namespace

Fronts::Fronts(const Plan& plan, const Context& context)
    : elements_(context.tangent),
      activities_(context.activities),
      stages_(context.stages),
      fronts_(upload("samara::condensed::fronts", plan.fronts)),
      parts_(upload("samara::condensed::parts", plan.parts)),
      blocks_(upload("samara::condensed::blocks", plan.blocks)),
      positions_(upload("samara::condensed::positions", plan.positions)),
      matrices_(allocate<double>("samara::condensed::factors", plan.matrix_entries)),
      remainders_("samara::condensed::remainders", plan.remainder_entries),
      is_rounded_("samara::condensed::is_rounded", plan.fronts.size()),
      interface_parts_(upload("samara::condensed::interface_parts", plan.interface_parts)),
      interface_pieces_(upload("samara::condensed::interface_pieces", plan.interface.pieces)),
      interface_values_("samara::condensed::interface_buffer", plan.interface.entries),
      failed_(1) {
  for (const Level& level : plan.levels) {
    levels_.push_back(
        {level.first_front, level.fronts, level.most_blocks, Gather<Vec6>("samara::condensed::reduce", level.targets)});
  }
}

FrontTables Fronts::tables() const {
  return {fronts_.data(),   parts_.data(),      blocks_.data(),     positions_.data(), elements_,
          matrices_.data(), remainders_.data(), is_rounded_.data(), activities_,       stages_};
}

bool Fronts::factorise(const Tolerances& tolerances) {
  static Label label = "samara::condensed::factorise";
  static Label interface_label = "samara::condensed::interface_buffer";
  const FrontTables all = tables();
  int* failed = failed_.data();
  *failed = 0;
  for (const Launch& level : levels_) {
    for_fronts<FrontFactor<Pack>>(
        label, all, level, KOKKOS_LAMBDA(const FrontFactor<Pack>& front) { front.factorise(tolerances, failed); });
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
  wait_for_kernels();
  return *failed == 0;
}

void Fronts::reduce(Vec6* vector) const {
  static Label label = "samara::condensed::reduce";
  for (const Launch& level : levels_) {
    Vec6* slots = level.gather.slots();
    for_fronts<FrontSolve<Pack>>(
        label, tables(), level, KOKKOS_LAMBDA(const FrontSolve<Pack>& front) { front.reduce(vector, slots); });
    level.gather.sum(KOKKOS_LAMBDA(int block, const Vec6& sum) { vector[block] += sum; });
  }
}

void Fronts::substitute(Vec6* vector) const {
  static Label label = "samara::condensed::substitute";
  for (std::size_t level = levels_.size(); level-- > 0;) {
    if (levels_[level].gather.empty()) continue;
    for_fronts<FrontSolve<Pack>>(
        label, tables(), levels_[level], KOKKOS_LAMBDA(const FrontSolve<Pack>& front) { front.substitute(vector); });
  }
}

}  // namespace samara::condensed
