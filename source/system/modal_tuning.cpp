#include "system/modal_tuning.hpp"

#include <algorithm>

namespace samara {
namespace {

/// The symmetric part of a beam's tangent in the batch buffer, unscaled, and without its root.
std::vector<double> clamped_matrix(const System& system, int beam) {
  const Mesh& mesh = system.mesh();
  const int elements = mesh.division(beam).elements();
  const int order = mesh.shape(beam).order;
  const int nodes = elements * order;
  std::vector<Frame> frames(nodes + 1);
  to_host(frames.data(), system.context().frames + system.numbering().vertex_blocks[mesh.vertex(beam, 0)],
          frames.size());
  const auto scale = [&](int unknown) { return frames[1 + unknown / block_size].scale[unknown % block_size / 3]; };

  const std::size_t size = static_cast<std::size_t>(block_size) * nodes;
  std::vector<double> matrix(size * size);
  for (int e = 0; e < elements; ++e) {
    const Piece& piece = system.pattern().pieces[system.directory().beam_elements[mesh.vertex(beam, e)]];
    std::vector<double> values(static_cast<std::size_t>(piece.size()) * piece.size());
    to_host(values.data(), system.context().tangent + piece.entry, values.size());
    for (int k = 0; k < std::ssize(values); ++k) {
      const int row = block_size * (e * order - 1) + k % piece.size();
      const int column = block_size * (e * order - 1) + k / piece.size();
      if (row < 0 || column < 0) continue;
      const double half = 0.5 * values[k] / (scale(row) * scale(column));
      matrix[column * size + row] += half;
      matrix[row * size + column] += half;
    }
  }
  return matrix;
}

}  // namespace

void tune_modal_damping(System& system, const std::vector<std::optional<Request>>& at_rest) {
  const Model& model = system.mesh().model();
  if (std::ranges::all_of(model.shapes, [](const BeamShape& shape) { return shape.modal_damping.empty(); })) return;
  const auto evaluate = [&](bool for_mass) {
    system.schedule().set_all(Activity::idle);
    for (int m = 0; m < std::ssize(at_rest); ++m) {
      if (!at_rest[m]) continue;
      system.schedule().open(
          m, for_mass ? Request{{.position = 0.0, .acceleration = 1.0}, at_rest[m]->time} : *at_rest[m]);
      system.schedule().set_activity(m, Activity::renewing);
    }
    system.begin();
    system.evaluate_guess();
    system.tangent();
  };
  const std::vector<int>& beams = system.directory().damped_beams;
  std::vector<std::vector<double>> stiffnesses;
  stiffnesses.reserve(beams.size());
  evaluate(false);
  for (const int beam : beams) stiffnesses.push_back(clamped_matrix(system, beam));
  evaluate(true);
  for (int k = 0; k < std::ssize(beams); ++k) {
    if (at_rest[model.beams[beams[k]].member])
      system.batches().dampers.tune(k, stiffnesses[k], clamped_matrix(system, beams[k]),
                                    system.mesh().shape(beams[k]).modal_damping);
  }
}

}  // namespace samara
