#include "analysis/damping_fit.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/modal_analysis.hpp"
#include "modal/energies.hpp"
#include "model/connections.hpp"
#include "runtime/region.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

std::vector<Mode> modes_of(Model model, int count, const Location& where) {
  prepare_for_modes(model, false);
  Ensemble ensemble;
  ensemble.add(model, {});
  Simulation simulation(ensemble, "condensed", Communicator::self());
  return ModalAnalysis(simulation, "condensed", where).vibration(count).modes;
}

/// A tower's directions also go by the names of a blade's, and the other way round.
std::string plain_label(std::string label) {
  for (const auto& [tower, blade] : {std::pair<std::string, std::string>{"fore-aft", "flap"}, {"side-side", "edge"}}) {
    if (const std::size_t at = label.find(tower); at != std::string::npos) label.replace(at, tower.size(), blade);
  }
  return " " + label;
}

/// The modes that the targets name.
std::vector<Mode> chosen_modes(const Model& alone, const std::vector<DampingTarget>& targets) {
  constexpr int most = 48;
  for (int count = 8;; count = std::min(3 * count, most)) {
    const std::vector<Mode> modes = modes_of(alone, count, targets[0].where);
    std::vector<Mode> chosen;
    std::vector<std::string> labels;
    for (const DampingTarget& target : targets) {
      labels.clear();
      const auto mode = std::ranges::find_if(modes, [&](const Mode& candidate) {
        labels.push_back(candidate.label);
        return target.mode.find(' ') == std::string::npos
                   ? target.mode == std::to_string(labels.size())
                   : plain_label(candidate.label).ends_with(plain_label(target.mode));
      });
      if (mode == modes.end()) break;
      chosen.push_back(*mode);
    }
    if (chosen.size() == targets.size()) return chosen;
    if (count == most || std::ssize(modes) < count)
      throw InputError(targets[chosen.size()].where,
                       "the beam has no such mode; give a number from 1, or one of: " + listed(labels));
  }
}

/// A mode's ratio is half its frequency times the coefficients, weighted by its shares of strain energy. Directions
/// that no target names get the mean of those that one does. Errors count relative to the ratios.
std::array<double, directions> fit(const std::vector<Mode>& modes, const std::vector<DampingTarget>& targets) {
  std::vector<int> named;
  for (const Mode& mode : modes) {
    const int direction = static_cast<int>(std::ranges::max_element(mode.shares) - mode.shares.begin());
    if (std::ranges::count(named, direction) == 0) named.push_back(direction);
  }
  const double largest = std::ranges::max(targets, {}, &DampingTarget::ratio).ratio;
  const auto weight = [&](std::size_t row) { return 1.0 / std::max({targets[row].ratio, 1e-2 * largest, 1e-12}); };
  for (std::vector<int> free = named;;) {
    // What a free coefficient adds to a direction's.
    const auto part = [&](int column, int direction) {
      return std::ranges::count(named, direction) > 0 ? (direction == column ? 1.0 : 0.0)
                                                      : 1.0 / static_cast<double>(named.size());
    };
    std::vector<double> matrix;
    std::vector<double> ratios;
    for (std::size_t row = 0; row < modes.size(); ++row) ratios.push_back(weight(row) * targets[row].ratio);
    for (std::size_t k = 0; k < free.size() * modes.size(); ++k) {
      const Mode& mode = modes[k % modes.size()];
      double& entry = matrix.emplace_back();
      for (int d = 0; d < directions; ++d)
        entry +=
            0.5 * std::abs(mode.value) * weight(k % modes.size()) * mode.shares[d] * part(free[k / modes.size()], d);
    }
    const std::vector<double> solution =
        least_squares(matrix, ratios, static_cast<int>(modes.size()), static_cast<int>(free.size()), 1);
    if (const auto least = std::ranges::min_element(solution); least != solution.end() && *least < 0.0) {
      free.erase(free.begin() + (least - solution.begin()));
      continue;
    }
    std::array<double, directions> coefficients{};
    for (std::size_t k = 0; k < directions * free.size(); ++k)
      coefficients[k % directions] +=
          solution[k / directions] * part(free[k / directions], static_cast<int>(k % directions));
    return coefficients;
  }
}

/// A tower's energy is split along the rotor's axis, which may be nearer to either axis of its sections.
bool has_flap_along_axis_2(const Model& alone, const Mode& mode) {
  const bool is_flap = mode.shares[static_cast<int>(Direction::flap)] > mode.shares[static_cast<int>(Direction::edge)];
  const Mat3 axes = matrix_of(reference_pose(alone, {Place::Kind::beam, 0, 1.0}).orientation);
  const Vector3<Complex> tip = transpose_times(axes, mode.shape.back().linear);
  return Energies::is_tower(alone, 0) && is_flap == (std::abs(tip.y) > std::abs(tip.z));
}

/// Damping couples modes that lie close, so the ratios that are aimed at are corrected by what the damped beam shows.
DampingFit fit_beam(Model alone, const std::vector<DampingTarget>& targets) {
  const std::vector<Mode> modes = chosen_modes(alone, targets);
  std::vector<DampingTarget> aims = targets;
  for (int round = 1;; ++round) {
    const std::array<double, directions> by_energy = fit(modes, aims);
    std::array<double, directions> by_axes = by_energy;
    if (has_flap_along_axis_2(alone, modes[0]))
      std::swap(by_axes[static_cast<int>(Direction::flap)], by_axes[static_cast<int>(Direction::edge)]);
    for (int i = 0; i < 6; ++i) alone.shapes[0].damping[i] = by_axes[static_cast<int>(direction_of_component[i])];

    DampingFit result{alone.beams[0].name, alone.shapes[0].damping};
    const std::vector<Mode> damped = chosen_modes(alone, targets);
    bool is_settled = true;
    for (std::size_t k = 0; k < targets.size(); ++k) {
      result.targets.push_back({modes[k].label, modes[k].frequency(), targets[k].ratio, damped[k].damping_ratio()});
      const double expected = 0.5 * std::abs(modes[k].value) *
                              std::inner_product(by_energy.begin(), by_energy.end(), modes[k].shares.begin(), 0.0);
      const double aim = targets[k].ratio + expected - damped[k].damping_ratio();
      is_settled &= std::abs(aim - std::exchange(aims[k].ratio, aim)) <= 1e-3 * targets[k].ratio + 1e-9;
    }
    if (is_settled || round == 8) return result;
  }
}

}  // namespace

std::vector<DampingFit> fit_damping(Model& model) {
  std::vector<DampingFit> fits;
  for (int beam = 0; beam < std::ssize(model.beams); ++beam) {
    BeamShape& shape = model.shapes[model.beams[beam].shape];
    if (shape.damping_targets.empty()) continue;
    const Region region("samara::fit_damping");
    const std::vector<DampingTarget> targets = std::exchange(shape.damping_targets, {});
    shape.damping = fits.emplace_back(fit_beam(clamped_beam(model, beam, true), targets)).coefficients;
  }
  return fits;
}

}  // namespace samara
