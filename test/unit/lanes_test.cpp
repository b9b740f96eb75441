// The heavy kernels give the same with SIMD lanes as with one double, which is how a GPU runs them.

#include "solvers/condensed/front_factor.hpp"
#include "solvers/condensed/front_solve.hpp"
#include "unit/bench.hpp"

namespace samara::test {
namespace {

template <class Kernel>
void launch(const System& system) {
  const BeamBatch& beams = system.batches().beams;
  const Kernel kernel(system.context(), beams.tables(), beams.sizes());
  for_teams("test::beam", beams.sizes().elements, kernel.shape(), kernel);
}

std::vector<double> element_residuals(const System& system) {
  std::vector<double> values(block_size * system.pattern().piece_blocks.size());
  to_host(values.data(), reinterpret_cast<const double*>(system.context().residual), values.size());
  return values;
}

/// Factorises and applies the first level's fronts. Returns the remainders, and then the vector.
template <class T>
std::vector<double> condense(const Bench& bench, double rounding) {
  using namespace condensed;
  const Plan plan = make_plan(bench.system.pattern(), bench.system.numbering());
  const Level& level = plan.levels.at(0);
  const auto fronts = upload("fronts", plan.fronts);
  const auto parts = upload("parts", plan.parts);
  const auto blocks = upload("blocks", plan.blocks);
  const auto positions = upload("positions", plan.positions);
  const auto factors = cleared<double>("factors", plan.matrix_entries);
  const auto results = cleared<double>("results", plan.remainder_entries + bench.unknowns.size());
  const auto is_rounded = cleared<std::uint8_t>("is_rounded", plan.fronts.size());
  const auto slots = cleared<Vec6>("slots", level.targets.size());
  const auto failed = cleared<int>("failed", 1);
  double* vector = results.data() + plan.remainder_entries;
  to_space(vector, bench.unknowns.data(), bench.unknowns.size());
  const Context& context = bench.system.context();
  const FrontTables tables{fronts.data(),  parts.data(),   blocks.data(),     positions.data(),   context.tangent,
                           factors.data(), results.data(), is_rounded.data(), context.activities, context.stages};
  const TeamShape shape = FrontFactor<T>::shape(level.most_blocks);
  for_teams(
      "test::fronts", level.fronts, shape, KOKKOS_LAMBDA(const Team& team) {
        auto* scratch = Scratch(team, shape.scratch_bytes).take<double>(0);
        FrontFactor<T>(team, tables, team.league_rank(), scratch).factorise({0.0, rounding}, failed.data());
        const FrontSolve<T> front(team, tables, team.league_rank(), scratch);
        front.reduce(reinterpret_cast<Vec6*>(vector), slots.data());
        front.substitute(reinterpret_cast<Vec6*>(vector));
      });
  return download(results);
}

}  // namespace

TEST_CASE("beam kernels and condensation agree between lanes and scalars") {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Bench bench(random_model(seed), seed);
    bench.begin(Bench::dynamic_stage());
    bench.system.tangent();
    const std::vector<double> residuals = element_residuals(bench.system);
    const std::vector<double> tangents = bench.buffer();
    CHECK(relative_difference(condense<Pack>(bench, 0.0), condense<double>(bench, 0.0)) < 1e-10);
    CHECK(relative_difference(condense<Pack>(bench, 0.0), condense<double>(bench, 1e-3)) < 1e-3);

    // Beams come first in the buffers. Spoil a value, so that a kernel that wrote nothing would fail.
    const double spoilt = std::nan("");
    to_space(bench.system.context().tangent, &spoilt, 1);
    to_space(reinterpret_cast<double*>(bench.system.context().residual), &spoilt, 1);
    launch<BeamResidual<double>>(bench.system);
    launch<BeamTangent<double>>(bench.system);
    CHECK(relative_difference(residuals, element_residuals(bench.system)) < 1e-13);
    CHECK(relative_difference(tangents, bench.buffer()) < 1e-13);
  }
}

}  // namespace samara::test
