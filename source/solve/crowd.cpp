#include "solve/crowd.hpp"

#include <algorithm>

#include "runtime/region.hpp"
#include "solve/columns.hpp"
#include "solve/spectrum.hpp"

namespace samara {
namespace {

using Vector = std::vector<double>;

/// How far the shift is below the crowd, in parts of the squared frequency.
constexpr double clearance = 0.04;
/// Of the residuals of modes that are asked for, and of those that are only followed.
constexpr double tolerance = 1e-9;
constexpr double rough_tolerance = 1e-3;

/// For the eigenvalues scale / (square - shift) of stiffness x = square mass x. `factors` are shifted so.
Search undamped_search(const Pencil& pencil, Factors& factors, double shift, double scale, int count) {
  return {Multiplier(pencil.mass).size(),
          [&pencil, &factors, scale](const double* from, double* to) { factors.respond(scale, pencil.mass, from, to); },
          [=](Complex value) {
            return std::abs(value) < Search::least_value ? Search::unwanted : std::abs(shift + scale / value);
          },
          count};
}

/// With P = stiffness - shift mass, which is factorised, the pencil is
///   x + s P^-1 damping x + (s^2 + shift) P^-1 mass x = 0.
/// This projects it on a growing orthonormal basis. A residual is then also a correction to its vector.
class Projection {
public:
  Projection(const Pencil& pencil, Factors& factors, double shift, int size, int most_columns)
      : pencil_(pencil), factors_(factors), shift_(shift), size_(size), most_columns_(most_columns) {
    for (Columns* columns : {&basis_, &damped_, &inert_}) columns->reserve(most_columns);
  }

  [[nodiscard]] bool has_room_for(std::size_t news) const { return columns() + news <= most_columns_; }

  /// Adds what the basis lacks of these, if that is more than `least`. Returns whether there was any.
  bool extend(Columns news, double least) {
    const Communicator& ranks = factors_.ranks();
    const int first = columns();
    for (int pass = 0; pass < 2; ++pass) {
      news.add_product(-1.0, basis_, basis_.dots(news, ranks));
      news = orthonormal(news, pass == 0 ? least : 0.5);
    }
    for (int k = 0; k < news.count(); ++k) {
      std::ranges::copy(news[k], basis_.add().begin());
      factors_.respond(1.0, pencil_.damping, basis_[first + k].data(), damped_.add().data());
      factors_.respond(1.0, pencil_.mass, basis_[first + k].data(), inert_.add().data());
    }
    return news.count() > 0;
  }

  /// By rising size, with the weights of the basis as their vectors, at length one.
  [[nodiscard]] std::vector<Eigenpair> eigenpairs() const {
    // Shift and invert at s = unit, on pairs (x, s x / unit).
    const double unit = shift_part * std::sqrt(shift_);
    const std::size_t size = columns();
    const Vector damping = basis_.dots(damped_, factors_.ranks());
    const Vector mass = basis_.dots(inert_, factors_.ranks());
    Vector shifted(size * size);
    Vector loads(2 * size * size);
    for (std::size_t k = 0; k < size * size; ++k) {
      shifted[k] = (k % (size + 1) == 0 ? 1.0 : 0.0) + unit * damping[k] + (unit * unit + shift_) * mass[k];
      loads[size * size + k] = -unit * unit * mass[k];
      loads[k] = loads[size * size + k] - unit * damping[k];
    }
    const Vector upper = least_squares(shifted, loads, columns(), columns(), 2 * columns());
    Vector matrix;
    for (std::size_t j = 0; j < 2 * size; ++j) {
      for (std::size_t i = 0; i < 2 * size; ++i)
        matrix.push_back(upper[j * size + i % size] + (i == size + j ? 1.0 : 0.0));
    }
    std::vector<Eigenpair> pairs = general_eigenpairs(std::move(matrix), 2 * columns());
    std::erase_if(pairs, [](const Eigenpair& pair) { return std::abs(pair.value) < Search::least_value; });
    for (Eigenpair& pair : pairs) {
      pair = inverted_back(std::move(pair), unit);
      const double length = std::sqrt(dot(pair.vector, pair.vector, Communicator::self()).real());
      for (Complex& weight : pair.vector) weight /= length;
    }
    std::ranges::stable_sort(pairs, {}, [](const Eigenpair& pair) { return std::abs(pair.value); });
    return pairs;
  }

  /// The real and the imaginary part of each.
  [[nodiscard]] Columns residuals(const std::vector<Eigenpair>& pairs) const {
    Columns sums(size_, 2 * static_cast<int>(pairs.size()));
    sums.add_product(1.0, basis_, parts_of(pairs, [](Complex /*s*/) { return 1.0; }));
    sums.add_product(1.0, damped_, parts_of(pairs, [](Complex s) { return s; }));
    sums.add_product(1.0, inert_, parts_of(pairs, [&](Complex s) { return s * s + shift_; }));
    return sums;
  }

  [[nodiscard]] const Columns& basis() const { return basis_; }

private:
  [[nodiscard]] int columns() const { return basis_.count(); }

  template <class Factor>
  static Vector parts_of(std::vector<Eigenpair> pairs, const Factor& factor) {
    for (Eigenpair& pair : pairs) {
      for (Complex& weight : pair.vector) weight *= factor(pair.value);
    }
    return real_and_imaginary(pairs);
  }

  [[nodiscard]] Columns orthonormal(const Columns& given, double least) const {
    Columns result(size_, 0);
    result.reserve(given.count());
    Columns next(size_, 1);
    for (int k = 0; k < given.count(); ++k) {
      std::ranges::copy(given[k], next[0].begin());
      next.add_product(-1.0, result, result.dots(next, factors_.ranks()));
      const double length = std::sqrt(dot(next[0], next[0], factors_.ranks()));
      if (length > least) std::ranges::transform(next[0], result.add().begin(), [&](double x) { return x / length; });
    }
    return result;
  }

  const Pencil& pencil_;
  Factors& factors_;
  double shift_;
  int size_;
  std::size_t most_columns_;
  Columns basis_{size_, 0};
  Columns damped_{size_, 0};  // P^-1 damping basis.
  Columns inert_{size_, 0};   // P^-1 mass basis.
};

/// How many pairs make `count` modes, or zero if they make fewer. A rigid motion may give two real values.
std::size_t pairs_for(const std::vector<Eigenpair>& pairs, int count) {
  int halves = 0;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    halves += pairs[k].value.imag() == 0.0 ? 1 : 2;
    if (halves >= 2 * count) return k + 1;
  }
  return 0;
}

/// Adds residuals to a projection on `known` undamped modes until the lowest `count` are exact. The rest are followed
/// roughly, in case they come among those.
std::optional<std::vector<Eigenpair>> corrected(Projection& projection, int count, int known, double rigid) {
  const auto creeps = [&](const Eigenpair& pair) { return is_real(pair.value) && pair.value.real() < -rigid; };
  for (bool is_first = true;; is_first = false) {
    std::vector<Eigenpair> pairs = projection.eigenpairs();
    // A damper that stops an undamped mode may lock, and leave one that oscillates.
    if (std::erase_if(pairs, creeps) > 0 && is_first) return std::nullopt;
    pairs.resize(pairs_for(pairs, known));
    if (pairs.empty() || !projection.has_room_for(2 * pairs.size())) return std::nullopt;
    const std::size_t wanted = pairs_for(pairs, count);
    for (std::size_t k = wanted; k < pairs.size(); ++k) {
      for (Complex& weight : pairs[k].vector) weight *= tolerance / rough_tolerance;
    }
    if (projection.extend(projection.residuals(pairs), tolerance)) continue;
    pairs.resize(wanted);
    return expanded(std::move(pairs), projection.basis());
  }
}

}  // namespace

std::optional<double> find_crowd(const Pencil& pencil, Factors& factors, double shift, int count) {
  const double square = shift * shift;
  const Search search = undamped_search(pencil, factors, -square, square, count);
  const std::optional<Complex> value = first_elusive(search, factors.ranks());
  // A shift far above the lowest modes would cost them digits.
  if (!value || search.priority(*value) > 400.0 * square) return std::nullopt;
  return (1.0 - clearance) * search.priority(*value);
}

std::optional<std::vector<Eigenpair>> crowded_modes(const Pencil& pencil, Factors& factors, double crowd, int count) {
  static Label label = "samara::crowded_modes";
  const Region region(label);
  constexpr int spare = 4;
  if (!factors.factorise(pencil, 0.0, -crowd, Factors::close / clearance)) return std::nullopt;
  const Search search = undamped_search(pencil, factors, crowd, clearance * crowd, count + spare);
  Eigenspace undamped = leading_eigenspace(search, factors.ranks());
  if (undamped.basis.count() < search.count) return std::nullopt;

  Projection projection(pencil, factors, crowd, search.local_size, undamped.basis.count() + 12 * search.count);
  projection.extend(std::move(undamped.basis), 0.5);
  const double rigid = rigid_part * std::sqrt(crowd);
  std::optional<std::vector<Eigenpair>> pairs = corrected(projection, count, search.count, rigid);
  // With symmetric damping, |s|^2 = x* K x / x* M x. So a mode that owes nothing to these undamped ones is above them.
  if (!pairs || std::norm(pairs->back().value) > (1.0 + 1e-6) * undamped.priorities[search.count - 1])
    return std::nullopt;
  for (Eigenpair& pair : *pairs) pair.value = std::abs(pair.value) < rigid ? 0.0 : pair.value;
  return pairs;
}

}  // namespace samara
