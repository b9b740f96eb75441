#include "solve/pencil_solver.hpp"

#include <algorithm>
#include <utility>

#include "solve/crowd.hpp"
#include "solve/spectrum.hpp"

namespace samara {
namespace {

using Vector = std::vector<double>;

/// With fewer unknowns, in all or for each mode, a crowd costs less than the dense work of crowded_modes.
constexpr int least_for_crowd = 4000;
constexpr int least_for_each_mode = 100;

/// Of the stiffness, as it is scaled.
constexpr double round_off = 3e-15;

/// With the vector's real part, or else its imaginary one.
Eigenpair real_pair(Eigenpair pair, bool takes_real) {
  pair.value = pair.value.real();
  for (Complex& entry : pair.vector) entry = takes_real ? entry.real() : entry.imag();
  return pair;
}

/// Round-off may turn a real eigenvalue that is there twice into two conjugates.
void add_real_parts(const Eigenpair& pair, std::vector<Eigenpair>& to) {
  to.push_back(real_pair(pair, true));
  if (pair.value.imag() != 0.0) to.push_back(real_pair(pair, false));
}

/// Lightly damped modes come first, so that the many real eigenvalues of stiffness-proportional damping hide none.
double vibration_priority(Complex inverted) {
  if (std::abs(inverted) < Search::least_value)
    return Search::unwanted * (2.0 - std::abs(inverted) / Search::least_value);
  const Complex value = 1.0 + 1.0 / inverted;  // In units of the shift.
  const double size = std::abs(value);
  if (size < 1e-2 || value.real() >= 0.0) return size;
  return std::abs(value.imag()) > 1e-3 * size ? size * size / std::abs(value.imag())
                                              : Search::unwanted * (1.0 + size / (1.0 + size));
}

/// The root of mass s^2 + i gyroscopic s + stiffness that is next to `value`. Unlike the value, it owes nothing to
/// what discretisation and round-off leave of an unsymmetric part.
Complex conservative_root(Complex value, double stiffness, double gyroscopic, double mass) {
  const Complex root = std::sqrt(Complex(-gyroscopic * gyroscopic - 4.0 * mass * stiffness));
  for (const double sign : {1.0, -1.0}) {
    const Complex candidate = (Complex(0.0, -gyroscopic) + sign * root) / (2.0 * mass);
    if (std::abs(candidate - value) < 1e-2 * std::abs(value)) return candidate;
  }
  return value;
}

/// A real basis of the vectors' span.
std::vector<Eigenpair> independent(const std::vector<Eigenpair>& pairs, Mat mass, const Communicator& ranks) {
  const Multiplier multiplier(mass);
  std::vector<Eigenpair> rest;
  for (Eigenpair pair : pairs) {
    const double length = std::sqrt(dot(pair.vector, multiplier(mass, pair.vector), ranks).real());
    for (Complex& entry : pair.vector) entry /= length;
    for (const bool takes_real : {true, false}) rest.push_back(real_pair(pair, takes_real));
  }
  std::vector<Eigenpair> basis;
  while (!rest.empty()) {
    Vector squares;
    for (const Eigenpair& pair : rest) squares.push_back(dot(pair.vector, multiplier(mass, pair.vector), ranks).real());
    const auto longest = std::ranges::max_element(squares);
    if (*longest < 1e-6) break;
    const std::vector<Complex>& next =
        basis.emplace_back(Eigenpair{0.0, rest[longest - squares.begin()].vector}).vector;
    const std::vector<Complex> momentum = multiplier(mass, next);
    for (Eigenpair& pair : rest) {
      const Complex share = dot(momentum, pair.vector, ranks) / *longest;
      for (std::size_t i = 0; i < next.size(); ++i) pair.vector[i] -= share * next[i];
    }
  }
  return basis;
}

}  // namespace

PencilSolver::PencilSolver(std::vector<int> multipliers, const std::string& preset, int nodes,
                           const Communicator& ranks)
    : ranks_(ranks), factors_(std::move(multipliers), preset, nodes, ranks) {}

std::optional<double> PencilSolver::typical_frequency(const Pencil& pencil) {
  const Multiplier multiplier(pencil.mass);
  double trace = 0.0;
  check(MatGetTrace(pencil.mass, &trace));
  if (trace <= 0.0) return 0.0;
  const double highest = ranks_.sum(multiplier.size()) / trace;  // Squared.
  const double shift = 1e-10 * highest;
  if (!factors_.factorise(pencil, 0.0, shift, 1e-3)) return std::nullopt;

  // With T = shift (K + shift M)^-1 M, a rigid motion has the eigenvalue one. T (1 - T)^2 keeps the lowest of the rest.
  Vector x(multiplier.size());
  Vector load(x.size());
  Vector image(x.size());
  fill_at_random(x, 0, ranks_);
  const auto invert = [&] {
    multiplier(pencil.mass, x.data(), load.data());
    factors_.solve(load.data(), image.data());
  };
  for (int k = 0; k < 9; ++k) {
    invert();
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = k % 3 == 0 ? shift * image[i] : x[i] - shift * image[i];
  }
  invert();
  const double square = std::abs(dot(x, load, ranks_) / dot(image, load, ranks_));
  return std::sqrt(std::isfinite(square) ? std::clamp(square, shift, 1e3 * highest) : highest);
}

std::optional<std::vector<Eigenpair>> PencilSolver::lowest(const Pencil& pencil, int count) {
  const Multiplier multiplier(pencil.mass);
  const int size = multiplier.size();
  const auto factorise = [&] { return factors_.factorise(pencil, shift_, shift_ * shift_, Factors::close); };
  if (!factorise()) return std::nullopt;
  if (pencil.is_still && ranks_.sum(size) >= std::max(least_for_crowd, least_for_each_mode * count)) {
    if (const std::optional<double> crowd = find_crowd(pencil, factors_, shift_, count)) {
      if (auto pairs = crowded_modes(pencil, factors_, *crowd, count)) return pairs;
      if (!factorise()) return std::nullopt;
    }
  }
  double damping = 0.0;
  check(MatNorm(pencil.damping, NORM_FROBENIUS, &damping));

  // Shift and invert, on pairs (x, s x / speed). The operator's eigenvalues are shift / (s - shift).
  const double speed = 5.0 * shift_;
  Vector load(size);
  const auto apply = [&](const double* from, double* to) {
    for (int i = 0; i < size; ++i) to[i] = shift_ * from[i] + speed * from[size + i];
    multiplier(pencil.mass, to, load.data());
    if (damping > 0.0) multiplier(pencil.damping, from, to);
    for (int i = 0; i < size; ++i) load[i] = -shift_ * (damping > 0.0 ? load[i] + to[i] : load[i]);
    factors_.solve(load.data(), to);
    for (int i = 0; i < size; ++i) to[size + i] = shift_ / speed * (from[i] + to[i]);
    factors_.drop_multipliers(to + size);
  };
  std::vector<Eigenpair> pairs = leading_eigenpairs({2 * size, apply, vibration_priority, 2 * count}, ranks_);
  for (Eigenpair& pair : pairs) pair = inverted_back(std::move(pair), shift_);
  return pairs;
}

Complex PencilSolver::form(Mat matrix, const Eigenpair& pair) const {
  return dot(pair.vector, Multiplier(matrix)(matrix, pair.vector), ranks_);
}

bool PencilSolver::creeps(const Pencil& pencil, const Eigenpair& pair) const {
  if (std::abs(pair.value) > 1e-2 * shift_ || pair.value.real() > 0.0) return false;
  // The stiffness works against the damping, and not against the mass, nor is it round-off.
  const double inertia = (std::norm(pair.value) + std::pow(rigid_part * shift_, 2)) * form(pencil.mass, pair).real();
  return std::abs(pair.value.imag()) <= 1e-3 * std::abs(pair.value) &&
         form(pencil.stiffness, pair).real() >
             1e3 * (inertia + round_off * dot(pair.vector, pair.vector, ranks_).real());
}

std::vector<Eigenpair> PencilSolver::as_modes(const Pencil& pencil, std::vector<Eigenpair> pairs) const {
  std::vector<Eigenpair> rigid;
  std::vector<Eigenpair> others;
  for (Eigenpair& pair : pairs) {
    const double mass = form(pencil.mass, pair).real();
    if (std::abs(pair.value) < rigid_part * shift_ ||
        std::norm(pair.value) * mass < round_off * dot(pair.vector, pair.vector, ranks_).real()) {
      if (mass > 0.0) rigid.push_back(std::move(pair));
    } else if (is_real(pair.value)) {
      if (pair.value.real() > 0.0) add_real_parts(pair, others);
    } else {
      if (pencil.conserves_energy) {
        pair.value =
            conservative_root(pair.value, form(pencil.stiffness, pair).real(), form(pencil.damping, pair).imag(), mass);
      }
      others.push_back(std::move(pair));
    }
  }
  std::ranges::stable_sort(others, {}, [](const Eigenpair& pair) { return std::abs(pair.value); });
  rigid = independent(rigid, pencil.mass, ranks_);
  others.insert(others.begin(), rigid.begin(), rigid.end());
  return others;
}

std::optional<std::vector<Eigenpair>> PencilSolver::vibration(const Pencil& pencil, int count) {
  if (shift_ == 0.0) {
    const std::optional<double> frequency = typical_frequency(pencil);
    if (!frequency) return std::nullopt;
    if (*frequency == 0.0) return std::vector<Eigenpair>();
    shift_ = shift_part * *frequency;
  }
  for (int asked = count;;) {
    std::optional<std::vector<Eigenpair>> pairs = lowest(pencil, asked);
    if (!pairs) return std::nullopt;
    const std::size_t found = pairs->size();
    std::erase_if(*pairs, [&](const Eigenpair& pair) { return creeps(pencil, pair); });
    const int needed = count + static_cast<int>(found - pairs->size() + 1) / 2;
    std::vector<Eigenpair> modes = as_modes(pencil, std::move(*pairs));
    const auto first = std::ranges::find_if(modes, [](const Eigenpair& pair) { return pair.value != 0.0; });
    if (first != modes.end() && std::abs(first->value) > 100.0 * shift_) {
      shift_ = shift_part * std::abs(first->value);  // From so far below, the higher modes are lost in round-off.
    } else if (std::ssize(modes) < count && asked < needed) {
      asked = needed;  // By its value, slow creep looks like a rigid motion, so it has taken a mode's place.
    } else {
      return modes;
    }
  }
}

std::optional<std::vector<Eigenpair>> PencilSolver::buckling(Mat material, Mat geometric, int count) {
  constexpr double shift = 1e-7;  // A pendulum has no stiffness without its load.
  Matrix shifted = copy_of(material);
  add_to(shifted, shift, geometric);
  if (!factors_.factorise(std::move(shifted))) return std::nullopt;

  // The operator's eigenvalues are scale / (f - shift).
  double scale = 1.0;
  const auto apply = [&](const double* from, double* to) { factors_.respond(-scale, geometric, from, to); };
  Vector x(Multiplier(material).size());
  fill_at_random(x, 0, ranks_);
  for (int k = 0; k < 4; ++k) {
    const double before = dot(x, x, ranks_);
    apply(x.data(), x.data());
    const double after = dot(x, x, ranks_);
    if (!(after > 0.0)) return std::vector<Eigenpair>();
    scale *= std::sqrt(before / after);
  }
  const auto priority = [](Complex value) {
    return value.real() > 1e-3 * Search::least_value ? 1.0 / value.real() : Search::unwanted * (1.0 - value.real());
  };
  std::vector<Eigenpair> factors;
  for (Eigenpair& pair : leading_eigenpairs({static_cast<int>(x.size()), apply, priority, count}, ranks_)) {
    pair.value = shift + scale / pair.value;
    if (is_real(pair.value)) add_real_parts(pair, factors);
  }
  return factors;
}

}  // namespace samara
