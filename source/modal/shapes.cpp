#include "modal/shapes.hpp"

#include <algorithm>
#include <span>

namespace samara {
namespace {

/// A form with a different value for each kind of motion.
Complex sorting_form(const Model& model, const Symmetry& symmetry, const std::vector<Field>& a,
                     const std::vector<Field>& b) {
  std::vector<double> weights(a.size());
  for (std::size_t part = 0; part < a.size(); ++part) weights[part] = static_cast<double>(part);
  Complex sum;
  for (const Ring& ring : symmetry.rings) {
    const Complex phase = 0.01 * std::polar(1.0, 0.3 / static_cast<double>(ring.size()));
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const std::size_t own = part_number(model, ring[k]);
      const std::size_t next = part_number(model, ring[(k + 1) % ring.size()]);
      weights[own] = static_cast<double>(part_number(model, ring[0]));
      for (int i = 0; i < 6; ++i) sum -= phase * work(a[own], b[next])[i] + std::conj(phase) * work(a[next], b[own])[i];
    }
  }
  for (std::size_t part = 0; part < a.size(); ++part) {
    const Complex6 parts = work(a[part], b[part]);
    constexpr double order[] = {0.6, 0.4, 0.2, 0.8};  // By Direction: flap before edge.
    for (int i = 0; i < 6; ++i) {
      const double kind = part < model.beams.size() ? order[static_cast<int>(direction_of_component[i])] : 0.15 * i;
      sum += (weights[part] + kind) * parts[i];
    }
  }
  return sum;
}

void separate(const Model& model, const Symmetry& symmetry, const Energies& energies, std::span<Mode> modes) {
  const std::size_t size = modes.size();
  std::vector<std::vector<Field>> fields;
  for (const Mode& mode : modes) fields.push_back(energies.kinetic(mode));
  std::vector<Complex> form(size * size);
  std::vector<Complex> weight(size * size);
  for (std::size_t k = 0; k < form.size(); ++k) {
    const Complex half = 0.5 * sorting_form(model, symmetry, fields[k % size], fields[k / size]);
    form[k] += half;
    form[k % size * size + k / size] += std::conj(half);
    weight[k] = overlap(modes[k % size], modes[k / size]);
  }
  const auto mixes = hermitian_eigenvectors(form, weight, static_cast<int>(size));
  if (!mixes) return;
  const std::vector<Mode> old(modes.begin(), modes.end());
  for (std::size_t k = 0; k < size; ++k) {
    for (const auto field : {&Mode::shape, &Mode::weighted}) {
      for (std::size_t n = 0; n < old[0].shape.size(); ++n) {
        (modes[k].*field)[n] = {};
        for (std::size_t j = 0; j < size; ++j) (modes[k].*field)[n] += (*mixes)[k * size + j] * (old[j].*field)[n];
      }
    }
  }
}

}  // namespace

void separate_equal_modes(const Model& model, const Symmetry& symmetry, const Energies& energies,
                          std::vector<Mode>& modes) {
  for (auto first = modes.begin(); first != modes.end();) {
    const auto end = std::find_if(first, modes.end(), [&](const Mode& mode) {
      return std::abs(mode.value - first->value) > 3e-6 * std::abs(first->value);
    });
    if (end - first > 1) separate(model, symmetry, energies, {first, end});
    first = end;
  }
}

void normalise(Mode& mode, double length) {
  Complex largest[2];
  for (const Complex6& node : mode.shape) {
    for (int i = 0; i < 6; ++i) {
      // Equal blades tie, and the first is to win on any machine.
      if (std::norm(node[i]) > (1.0 + 1e-4) * std::norm(largest[i / 3])) largest[i / 3] = node[i];
    }
  }
  const Complex factor = 1.0 / largest[std::abs(largest[0]) > 0.02 * length * std::abs(largest[1]) ? 0 : 1];
  for (Complex6& node : mode.shape) node = factor * node;
  for (Complex6& node : mode.weighted) node = factor * node;
}

}  // namespace samara
