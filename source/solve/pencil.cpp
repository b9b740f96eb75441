#include "solve/pencil.hpp"

#include <algorithm>
#include <numeric>

#include "solve/spectrum.hpp"

namespace samara {
namespace {

using Vector = std::vector<double>;

/// Below this, an eigenvalue of an inverted operator is the round-off of a constraint or of a part without mass.
constexpr double least_value = 1e-6;

bool is_real(Complex value) { return std::abs(value.imag()) <= 1e-6 * std::abs(value); }

/// Round-off may turn a real eigenvalue that is there twice into two conjugates.
void add_real_parts(const Eigenpair& pair, std::vector<Eigenpair>& to) {
  for (int part = 0; part < (pair.value.imag() == 0.0 ? 1 : 2); ++part) {
    Eigenpair& real = to.emplace_back(Eigenpair{pair.value.real(), pair.vector});
    for (Complex& entry : real.vector) entry = part == 0 ? entry.real() : entry.imag();
  }
}

/// Lightly damped modes come first, so that the many real eigenvalues of stiffness-proportional damping hide none.
double vibration_priority(Complex inverted) {
  if (std::abs(inverted) < least_value) return Search::unwanted * (2.0 - std::abs(inverted) / least_value);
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

}  // namespace

PencilSolver::PencilSolver(std::vector<bool> is_motion, const std::string& preset, const Communicator& ranks)
    : is_motion_(std::move(is_motion)), ranks_(ranks), factors_(preset, ranks) {}

void PencilSolver::solve(const Multiplier& multiplier, const double* from, double* to) const {
  static_cast<void>(multiplier.solve(factors_, from, to));  // The factorisation has succeeded.
  for (int i = 0; i < multiplier.size(); ++i) to[i] = is_motion_[i] ? to[i] : 0.0;
}

Complex PencilSolver::dot(std::span<const Complex> a, std::span<const Complex> b) const {
  Complex sum;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::conj(a[i]) * b[i];
  ranks_.add_up({reinterpret_cast<double*>(&sum), 2});
  return sum;
}

std::optional<double> PencilSolver::typical_frequency(const Pencil& pencil, const Multiplier& multiplier) {
  double trace = 0.0;
  check(MatGetTrace(pencil.mass, &trace));
  if (trace <= 0.0) return 0.0;
  const double highest = ranks_.sum(multiplier.size()) / trace;  // Squared.
  const double shift = 1e-10 * highest;
  Matrix shifted = copy_of(pencil.stiffness);
  add_to(shifted, shift, pencil.mass);
  if (!factors_.factorise(std::move(shifted))) return std::nullopt;

  // With T = shift (K + shift M)^-1 M, a rigid motion has the eigenvalue one. T (1 - T)^2 keeps the lowest of the rest.
  Vector x(multiplier.size());
  Vector load(x.size());
  Vector image(x.size());
  fill_at_random(x, 0, ranks_);
  const auto invert = [&] {
    multiplier(pencil.mass, x.data(), load.data());
    solve(multiplier, load.data(), image.data());
  };
  for (int k = 0; k < 9; ++k) {
    invert();
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = k % 3 == 0 ? shift * image[i] : x[i] - shift * image[i];
  }
  invert();
  const auto weighed = [&](const Vector& a) {
    return ranks_.sum(std::inner_product(a.begin(), a.end(), load.begin(), 0.0));
  };
  const double square = std::abs(weighed(x) / weighed(image));
  return std::sqrt(std::isfinite(square) ? std::clamp(square, shift, 1e3 * highest) : highest);
}

std::vector<Eigenpair> PencilSolver::independent(const std::vector<Eigenpair>& pairs, Mat mass,
                                                 const Multiplier& multiplier) const {
  std::vector<Eigenpair> rest;
  for (Eigenpair pair : pairs) {
    const double length = std::sqrt(dot(pair.vector, multiplier(mass, pair.vector)).real());
    for (Complex& entry : pair.vector) entry /= length;
    add_real_parts(pair, rest);
  }
  std::vector<Eigenpair> basis;
  while (!rest.empty()) {
    Vector squares;
    for (const Eigenpair& pair : rest) squares.push_back(dot(pair.vector, multiplier(mass, pair.vector)).real());
    const auto longest = std::ranges::max_element(squares);
    if (*longest < 1e-6) break;
    const std::vector<Complex>& next =
        basis.emplace_back(Eigenpair{0.0, rest[longest - squares.begin()].vector}).vector;
    const std::vector<Complex> momentum = multiplier(mass, next);
    for (Eigenpair& pair : rest) {
      const Complex share = dot(momentum, pair.vector) / *longest;
      for (std::size_t i = 0; i < next.size(); ++i) pair.vector[i] -= share * next[i];
    }
  }
  return basis;
}

std::optional<std::vector<Eigenpair>> PencilSolver::vibration(const Pencil& pencil, int count, bool conserves_energy) {
  const Multiplier multiplier(pencil.mass);
  const int size = multiplier.size();
  if (shift_ == 0.0) {
    const std::optional<double> frequency = typical_frequency(pencil, multiplier);
    if (!frequency) return std::nullopt;
    if (*frequency == 0.0) return std::vector<Eigenpair>();
    shift_ = 0.618 * *frequency;  // No round part of it, which an unstable mode might hit.
  }
  Matrix slope = copy_of(pencil.damping);
  add_to(slope, shift_, pencil.mass);
  Matrix shifted = copy_of(pencil.stiffness);
  add_to(shifted, shift_, slope);
  if (!factors_.factorise(std::move(shifted))) return std::nullopt;

  // Shift and invert, on pairs (x, s x / speed). The operator's eigenvalues are shift / (s - shift).
  const double speed = 5.0 * shift_;
  Vector load(size);
  const auto apply = [&](const double* from, double* to) {
    multiplier(slope, from, load.data());
    multiplier(pencil.mass, from + size, to);
    for (int i = 0; i < size; ++i) load[i] = -shift_ * (load[i] + speed * to[i]);
    solve(multiplier, load.data(), to);
    for (int i = 0; i < size; ++i) to[size + i] = is_motion_[i] ? shift_ / speed * (from[i] + to[i]) : 0.0;
  };

  std::vector<Eigenpair> rigid;
  std::vector<Eigenpair> others;
  for (Eigenpair& pair : leading_eigenpairs({2 * size, apply, vibration_priority, 2 * count}, ranks_)) {
    pair.value = std::conj(shift_ * (1.0 + 1.0 / pair.value));
    pair.vector.resize(size);
    for (Complex& entry : pair.vector) entry = std::conj(entry);
    const auto form = [&](Mat matrix) { return dot(pair.vector, multiplier(matrix, pair.vector)); };
    const double mass = form(pencil.mass).real();
    // The second is the round-off of the stiffness.
    if (std::abs(pair.value) < 3e-4 * shift_ ||
        std::norm(pair.value) * mass < 3e-15 * dot(pair.vector, pair.vector).real()) {
      if (mass > 0.0) rigid.push_back(std::move(pair));
    } else if (is_real(pair.value)) {
      if (pair.value.real() > 0.0) add_real_parts(pair, others);
    } else {
      if (conserves_energy)
        pair.value = conservative_root(pair.value, form(pencil.stiffness).real(), form(pencil.damping).imag(), mass);
      others.push_back(std::move(pair));
    }
  }
  std::ranges::stable_sort(others, {}, [](const Eigenpair& pair) { return std::abs(pair.value); });
  rigid = independent(rigid, pencil.mass, multiplier);
  others.insert(others.begin(), rigid.begin(), rigid.end());
  return others;
}

std::optional<std::vector<Eigenpair>> PencilSolver::buckling(Mat material, Mat geometric, int count) {
  constexpr double shift = 1e-7;  // A pendulum has no stiffness without its load.
  const Multiplier multiplier(material);
  Matrix shifted = copy_of(material);
  add_to(shifted, shift, geometric);
  if (!factors_.factorise(std::move(shifted))) return std::nullopt;

  // The operator's eigenvalues are scale / (f - shift).
  double scale = 1.0;
  Vector load(multiplier.size());
  const auto apply = [&](const double* from, double* to) {
    multiplier(geometric, from, load.data());
    for (double& entry : load) entry *= -scale;
    solve(multiplier, load.data(), to);
  };
  Vector x(load.size());
  fill_at_random(x, 0, ranks_);
  for (int k = 0; k < 4; ++k) {
    const double before = ranks_.sum(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
    apply(x.data(), x.data());
    const double after = ranks_.sum(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
    if (!(after > 0.0)) return std::vector<Eigenpair>();
    scale *= std::sqrt(before / after);
  }
  const auto priority = [](Complex value) {
    return value.real() > 1e-3 * least_value ? 1.0 / value.real() : Search::unwanted * (1.0 - value.real());
  };
  std::vector<Eigenpair> factors;
  for (Eigenpair& pair : leading_eigenpairs({multiplier.size(), apply, priority, count}, ranks_)) {
    pair.value = shift + scale / pair.value;
    if (is_real(pair.value)) add_real_parts(pair, factors);
  }
  return factors;
}

}  // namespace samara
