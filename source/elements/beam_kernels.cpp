#include "elements/beam_batch.hpp"

namespace samara {

void BeamBatch::residual(const Context& context) const {
  static Label label = "samara::beam::residual";
  const BeamResidual<Pack> kernel(context, tables(), sizes_);
  for_teams(label, sizes_.elements, kernel.shape(), kernel);
}

void BeamBatch::tangent(const Context& context) const {
  static Label label = "samara::beam::tangent";
  const BeamTangent<Pack> kernel(context, tables(), sizes_);
  for_teams(label, sizes_.elements, kernel.shape(), kernel);
}

}  // namespace samara
