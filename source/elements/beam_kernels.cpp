#include "elements/beam_batch.hpp"

namespace samara {

using Bounds = Kokkos::LaunchBounds<128, 3>;

void BeamBatch::residual(const Context& context) const {
  static Label label = "samara::beam::residual";
  const BeamResidual<Pack> kernel(context, tables(), sizes_);
  for_teams<Bounds>(label, sizes_.elements, kernel.shape(), kernel);
}

void BeamBatch::tangent(const Context& context) const {
  static Label label = "samara::beam::tangent";
  // Few elements leave a GPU idle, and it then pays to repeat their kinematics in several teams.
  constexpr double teams_to_fill_a_gpu = 1000.0;
  const double busy = std::max(1.0, static_cast<double>(context.renewing_share) * sizes_.elements);
  const int most_teams = on_device ? std::clamp(sizes_.nodes / 2, 1, 6) : 1;
  const int teams = std::clamp(static_cast<int>(teams_to_fill_a_gpu / busy), 1, most_teams);
  const BeamTangent<Pack> kernel(context, tables(), sizes_, teams);
  for_teams<Bounds>(label, static_cast<std::size_t>(teams) * sizes_.elements, kernel.shape(), kernel);
}

}  // namespace samara
