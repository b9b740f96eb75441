// Couples a mast to the simplest of flow solvers: drag on the velocity of the water past each of 40 strips.

#include <cmath>
#include <cstdio>
#include <samara/samara.hpp>

namespace api = samara::api;

int main(int argc, char** argv) try {
  constexpr int strips = 40;
  constexpr double length = 20.0 / strips;
  constexpr double current = 3.0;  // m/s
  constexpr double drag = 500.0;   // N/m at 1 m/s

  api::Simulation mast(api::Model::load(argc > 1 ? argv[1] : "mast.yaml"));
  std::vector<api::Vector> points(strips);
  for (int k = 0; k < strips; ++k) points[k] = {0.0, 0.0, (k + 0.5) * length};
  const int set = mast.add_points("mast", points);

  std::vector<api::Motion> motions(strips);
  std::vector<api::Load> loads(strips);
  mast.get_motions(set, motions);
  while (!mast.is_finished()) {
    // The loads belong to the end of the step, so it is taken again until they agree with the motion there.
    mast.save();
    for (double change = 1.0; change > 1e-6;) {
      for (int k = 0; k < strips; ++k) {
        const double flow = current - motions[k].velocity[0];
        loads[k].force[0] = drag * length * flow * std::abs(flow);
      }
      const double before = motions.back().velocity[0];
      mast.restore();
      mast.set_loads(set, loads);
      mast.step();
      mast.get_motions(set, motions);
      change = std::abs(motions.back().velocity[0] - before);
    }
  }
  std::printf("tip %.5f m\nfoot %.0f N\n", mast.channel("mast.tip.ux"), mast.channel("foot.fx"));
} catch (const api::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return static_cast<int>(error.code());
}
