#include "modal/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace samara {
namespace {

/// Parts that are named as one: a ring, or a part on its own.
struct Family {
  std::string name;  ///< Empty for a model's only kind of blade.
  std::vector<std::size_t> parts;
  bool is_beam = false;
  bool is_tower = false;
};

std::vector<Family> families_of(const Model& model, const Symmetry& symmetry) {
  std::vector<Family> families;
  std::vector<bool> is_taken(model.beams.size() + model.bodies.size());
  const auto add = [&](const Ring& ring) {
    if (is_taken[part_number(model, ring[0])]) return;
    const bool is_beam = ring[0].kind == Place::Kind::beam;
    Family& family = families.emplace_back(
        Family{part_at(model, ring[0]).name, {}, is_beam, is_beam && Energies::is_tower(model, ring[0].index)});
    if (ring.size() > 1) family.name.erase(std::max<std::size_t>(family.name.find_last_not_of("0123456789") + 1, 1));
    for (const Place& part : ring) is_taken[family.parts.emplace_back(part_number(model, part))] = true;
  };
  std::ranges::for_each(symmetry.rings, add);
  for (int k = 0; k < std::ssize(model.beams); ++k) add({{Place::Kind::beam, k}});
  for (int k = 0; k < std::ssize(model.bodies); ++k) add({{Place::Kind::body, k}});
  const auto is_blade = [](const Family& family) { return family.is_beam && !family.is_tower; };
  if (std::ranges::count_if(families, is_blade) == 1) std::ranges::find_if(families, is_blade)->name.clear();
  return families;
}

/// A family's direction: a Direction of a beam, or a component of a body.
struct Kind {
  std::size_t family = 0;
  int direction = 0;

  bool operator<(const Kind& other) const {
    return std::pair{family, direction} < std::pair{other.family, other.direction};
  }
};

int direction_at(const Family& family, int component) {
  return family.is_beam ? static_cast<int>(direction_of_component[component]) : component;
}

Complex along(const Family& family, int direction, const Complex6& work) {
  Complex sum;
  for (int i = 0; i < 6; ++i) sum += direction_at(family, i) == direction ? work[i] : 0.0;
  return sum;
}

double energy_of(const Field& field) {
  const Complex6 parts = work(field, field);
  double sum = 0.0;
  for (int i = 0; i < 6; ++i) sum += parts[i].real();
  return sum;
}

/// The family with the most energy, and then its direction with the most. Returns the sum over all too.
std::pair<Kind, double> strongest(const std::vector<Family>& families, const std::vector<Field>& fields) {
  Kind best;
  double most = -1.0;
  double total = 0.0;
  for (std::size_t f = 0; f < families.size(); ++f) {
    if (families[f].parts[0] >= fields.size()) continue;
    std::array<double, 6> energies{};
    for (const std::size_t part : families[f].parts) {
      const Complex6 parts = work(fields[part], fields[part]);
      for (int i = 0; i < 6; ++i) energies[direction_at(families[f], i)] += parts[i].real();
    }
    const double sum = std::accumulate(energies.begin(), energies.end(), 0.0);
    total += sum;
    if (sum <= most * (1.0 + 1e-6)) continue;
    most = sum;
    best = {f, static_cast<int>(std::ranges::max_element(energies) - energies.begin())};
  }
  return {best, total};
}

/// How the parts of a ring move against each other, from the harmonics of their pattern.
std::string pattern_of(const Family& family, int direction, const std::vector<Field>& fields, bool shows_whirl) {
  const int count = static_cast<int>(family.parts.size());
  if (count == 1) return "";
  std::vector<double> harmonics(count);
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < count; ++b) {
      const Complex product = along(family, direction, work(fields[family.parts[a]], fields[family.parts[b]]));
      for (int k = 0; k < count; ++k)
        harmonics[k] += (product * std::polar(1.0, 2.0 * std::numbers::pi * k * (a - b) / count)).real();
    }
  }
  const double total = std::accumulate(harmonics.begin(), harmonics.end(), 0.0);
  const double cyclic = harmonics[1] + (count > 2 ? harmonics[count - 1] : 0.0);
  if (harmonics[0] > 0.6 * total) return " collective";
  if (total - harmonics[0] - cyclic > 0.6 * total) return " reactionless";
  if (cyclic < 0.75 * total) return "";
  if (!shows_whirl) return " cyclic";
  return harmonics[1] > harmonics[count - 1] ? " backward whirl" : " forward whirl";
}

/// Counts the modes of each kind. Those of a ring share a number if their blades bend alike. So do those of a beam that
/// moves among others, at much the same frequency.
class Counter {
public:
  /// `total` is the energy of all `fields`, and `size` that of the mode's value.
  int number(const Kind& kind, const Family& family, const std::vector<Field>& fields, double total, double size) {
    const auto energy = [&](const Field& a, const Field& b) { return along(family, kind.direction, work(a, b)); };
    const Field& own = fields[*std::ranges::max_element(
        family.parts, {}, [&](std::size_t part) { return energy(fields[part], fields[part]).real(); })];
    const bool is_spread = family.is_beam && energy_of(own) < 0.6 * total;
    std::vector<Shape>& earlier = shapes_[kind];
    for (std::size_t k = 0; k < earlier.size(); ++k) {
      const Field& other = earlier[k].field;
      const bool is_kin = (is_spread || earlier[k].is_spread) && size < 1.05 * earlier[k].size;
      if ((family.parts.size() > 1 || is_kin) && other.cause.size() == own.cause.size() &&
          std::norm(energy(other, own)) > 0.5 * (energy(own, own) * energy(other, other)).real())
        return static_cast<int>(k) + 1;
    }
    earlier.push_back({own, is_spread, size});
    return static_cast<int>(earlier.size());
  }

private:
  struct Shape {
    Field field;
    bool is_spread;
    double size;
  };
  std::map<Kind, std::vector<Shape>> shapes_;
};

const char* name_of(const Family& family, int direction) {
  constexpr const char* of_blade[] = {"axial", "edge", "flap", "torsion"};
  constexpr const char* of_tower[] = {"axial", "side-side", "fore-aft", "torsion"};
  constexpr const char* of_body[] = {"x", "y", "z", "about x", "about y", "about z"};
  return !family.is_beam ? of_body[direction] : (family.is_tower ? of_tower[direction] : of_blade[direction]);
}

}  // namespace

void label_modes(const Mesh& mesh, const Symmetry& symmetry, const Energies& energies, bool is_buckling, ModeSet& set) {
  const std::vector<Family> families = families_of(mesh.model(), symmetry);
  Counter counter;
  int rigid = 0;
  for (Mode& mode : set.modes) {
    if (mode.value == 0.0) {
      mode.label = fmt::format("rigid {}", ++rigid);
      continue;
    }
    // Strain tells a tower's mode from its nacelle's. Where springs or weight do the work, motion decides.
    std::vector<Field> fields = energies.strain(mode);
    auto [kind, total] = strongest(families, fields);
    for (const Field& field : fields) {
      const Complex6 parts = work(field, field);
      for (int i = 0; i < 6; ++i) mode.shares[static_cast<int>(direction_of_component[i])] += parts[i].real() / total;
    }
    if (total <= 0.02 * (is_buckling ? 1.0 : std::norm(mode.value)) * overlap(mode, mode).real()) {
      fields = energies.kinetic(mode);
      std::tie(kind, total) = strongest(families, fields);
    }
    const Family& family = families[kind.family];
    mode.label =
        fmt::format("{}{}{} {}{}", family.name, family.name.empty() ? "" : " ", name_of(family, kind.direction),
                    counter.number(kind, family, fields, total, std::abs(mode.value)),
                    pattern_of(family, kind.direction, fields, set.is_in_fixed_frame && set.speed > 0.0));
  }
}

}  // namespace samara
