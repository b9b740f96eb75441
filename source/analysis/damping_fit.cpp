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

/// By Direction.
using Coefficients = std::array<double, directions>;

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

/// The one with most of the mode's strain energy.
int direction_of(const Mode& mode) {
  return static_cast<int>(std::ranges::max_element(mode.shares) - mode.shares.begin());
}

double expected_ratio(const Mode& mode, const Coefficients& coefficients) {
  return 0.5 * std::abs(mode.value) *
         std::inner_product(coefficients.begin(), coefficients.end(), mode.shares.begin(), 0.0);
}

/// One for a named direction, and its share of the mean for those that no target names.
Coefficients unit_coefficients(int direction, const std::vector<int>& named) {
  Coefficients unit;
  unit.fill(1.0 / static_cast<double>(named.size()));
  for (const int other : named) unit[other] = other == direction ? 1.0 : 0.0;
  return unit;
}

/// By least squares, with errors relative to the ratios. A direction whose modes get too much from the others has no
/// damping of its own, and its targets no longer count: they would only pull the others from theirs.
Coefficients fit(const std::vector<Mode>& modes, const std::vector<DampingTarget>& targets) {
  std::vector<int> named;
  for (const Mode& mode : modes) {
    if (std::ranges::count(named, direction_of(mode)) == 0) named.push_back(direction_of(mode));
  }
  const double largest = std::ranges::max(targets, {}, &DampingTarget::ratio).ratio;
  for (std::vector<int> free = named;;) {
    std::vector<double> ratios;
    std::vector<double> matrix;
    for (const int direction : free) {
      ratios.clear();
      for (std::size_t k = 0; k < modes.size(); ++k) {
        if (std::ranges::count(free, direction_of(modes[k])) == 0) continue;
        const double weight = 1.0 / std::max({targets[k].ratio, 1e-2 * largest, 1e-12});
        ratios.push_back(weight * targets[k].ratio);
        matrix.push_back(weight * expected_ratio(modes[k], unit_coefficients(direction, named)));
      }
    }
    const std::vector<double> solution =
        least_squares(matrix, ratios, static_cast<int>(ratios.size()), static_cast<int>(free.size()), 1);
    if (const auto least = std::ranges::min_element(solution); least != solution.end() && *least < 0.0) {
      free.erase(free.begin() + (least - solution.begin()));
      continue;
    }
    Coefficients coefficients{};
    for (std::size_t k = 0; k < free.size(); ++k) {
      for (int d = 0; d < directions; ++d) coefficients[d] += solution[k] * unit_coefficients(free[k], named)[d];
    }
    return coefficients;
  }
}

/// Damping couples modes that lie close, so the ratios that are aimed at are corrected by what the damped beam shows.
DampingFit fit_beam(Model alone, const std::vector<DampingTarget>& targets) {
  const std::vector<Mode> modes = chosen_modes(alone, targets);
  std::vector<DampingTarget> aims = targets;
  for (int round = 1;; ++round) {
    const Coefficients by_energy = fit(modes, aims);
    Coefficients by_axes = by_energy;
    if (Energies::has_flap_along_axis_2(alone, 0))
      std::swap(by_axes[static_cast<int>(Direction::flap)], by_axes[static_cast<int>(Direction::edge)]);
    for (int i = 0; i < 6; ++i) alone.shapes[0].damping[i] = by_axes[static_cast<int>(direction_of_component[i])];

    DampingFit result{.coefficients = alone.shapes[0].damping};
    const std::vector<Mode> damped = chosen_modes(alone, targets);
    bool is_settled = true;
    for (std::size_t k = 0; k < targets.size(); ++k) {
      result.targets.push_back({modes[k].label, modes[k].frequency(), targets[k].ratio, damped[k].damping_ratio()});
      const double aim = targets[k].ratio + expected_ratio(modes[k], by_energy) - damped[k].damping_ratio();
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
    Model alone = clamped_beam(model, beam, true);
    // Without the rotor, only its name can say that a beam is a tower.
    if (Energies::is_tower(model, beam) && !Energies::is_tower(alone, 0)) alone.beams[0].name = "tower";
    shape.damping = fits.emplace_back(fit_beam(std::move(alone), targets)).coefficients;
    fits.back().beam = model.beams[beam].name;
  }
  return fits;
}

}  // namespace samara
