// Seeded random models with every kind of element.

#include "support/testing.hpp"

namespace samara::test {

TEST_CASE("moving and turning a whole model, even 10 km away, moves and turns its result") {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    Random random(100 + seed);
    const Pose pose{random.vector(1e4), random.rotation()};
    const Result here = run(random_model(seed));
    const Result there = run(random_model(seed, pose));
    for (const char* stem : {"a.tip.u", "c.tip.u", "weight.u"})
      CHECK(norm(rotate(pose.orientation, here.series.vector(stem)) - there.series.vector(stem)) < 1e-6);
    CHECK(norm(rotate(pose.orientation, here.series.vector("base.f")) - there.series.vector("base.f")) <
          1e-4 * norm(here.series.vector("base.f")));
    CHECK(there.numbers.at("/newton_iterations") < 1.1 * here.numbers.at("/newton_iterations"));
  }
}

TEST_CASE("with nothing acting from outside, momentum is conserved") {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    const Series s = run(random_model(seed, {}, false), {"analysis.step=0.0005"}).series;
    // With centres of mass off the axis, momentum is not linear in the unknowns, and drifts with the step squared.
    CHECK(norm(s.vector("momentum.p") - s.vector("momentum.p", 0)) < 1e-3);
    CHECK(norm(s.vector("momentum.l") - s.vector("momentum.l", 0)) < 2e-3 * norm(s.vector("momentum.l", 0)));
  }
}

TEST_CASE("all solvers agree") {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const Series condensed = run(random_model(seed)).series;
    for (const char* solver : {"mumps", "klu", "superlu_dist", "gmres"}) {
      CAPTURE(solver);
      const Result other = run(random_model(seed), {"--solver", solver});
      CHECK(other.series.distance(condensed, "weight.") < 1e-7);
      CHECK(other.numbers.at("/retries") == 0);
    }
  }
}

TEST_CASE("default tolerances give the result of tight ones") {
  const Series tight = run(random_model(5), {"analysis.tolerance=1e-13", "analysis.reuse_tangent=false"}).series;
  CHECK(run(random_model(5)).series.distance(tight, "c.tip.") < 1e-6);
}

}  // namespace samara::test
