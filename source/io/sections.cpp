#include "io/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"
#include "math/dense.hpp"

namespace samara {
namespace {

/// Of an entry against the diagonal entries of its row and column: what files with four digits can hold.
constexpr double rounding = 2e-3;

}  // namespace

Mat6 mass_matrix(const Inertia& inertia) {
  Mat6 matrix;
  for (int i = 0; i < 6; ++i) {
    Vec6 unit;
    unit[i] = 1.0;
    matrix[i] = inertia * unit;
  }
  return matrix;
}

Mat6 symmetric(const Mat6& matrix, const Location& where) {
  Mat6 result;
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) {
      if (std::abs(matrix[i][j] - matrix[j][i]) > rounding * std::sqrt(std::abs(matrix[i][i] * matrix[j][j]))) {
        throw InputError(where, fmt::format("the matrix is not symmetric: row {0}, column {1} is {2}, but row {1}, "
                                            "column {0} is {3}; make them equal",
                                            i + 1, j + 1, matrix[i][j], matrix[j][i]));
      }
      result[i][j] = 0.5 * (matrix[i][j] + matrix[j][i]);
    }
  }
  return result;
}

Mat6 semidefinite(const Mat6& matrix, const Location& where) {
  const Mat6 result = symmetric(matrix, where);
  if (!(definiteness(result) > -1e-6)) {
    throw InputError(where,
                     "the matrix is not positive definite: some motion would have negative energy; check the signs on "
                     "its diagonal, and that the terms off it are not too large");
  }
  return result;
}

Mat6 section_stiffness(const Mat6& matrix, const Location& where) {
  const Mat6 result = symmetric(matrix, where);
  for (int i = 0; i < 6; ++i) {
    if (result[i][i] <= 0.0) {
      throw InputError(
          where,
          fmt::format("the stiffness is not positive definite: diagonal entry {} is {}; all six must be above zero",
                      i + 1, result[i][i]));
    }
  }
  if (!(definiteness(result) > 1e-12)) {
    throw InputError(where,
                     "the stiffness is not positive definite: its coupling terms are too large for its diagonal; check "
                     "them and their units");
  }
  return result;
}

Inertia section_inertia(const Mat6& matrix, const Location& where) {
  const Mat6 m = semidefinite(matrix, where);
  const Inertia inertia{m[0][0],
                        0.5 * Vec3{m[5][1] - m[4][2], m[3][2] - m[5][0], m[4][0] - m[3][1]},
                        {m[3].angular, m[4].angular, m[5].angular}};
  const Mat6 rigid = mass_matrix(inertia);
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 6; ++j) {
      if (std::abs(m[i][j] - rigid[i][j]) <= (j < 3 ? rounding : 10.0 * rounding) * std::sqrt(m[0][0] * m[j][j]))
        continue;
      throw InputError(where, fmt::format("this is no mass matrix of a section: row {}, column {} is {} where the rest "
                                          "implies {}. The first three diagonal "
                                          "entries are the same mass, and the block beside them is antisymmetric",
                                          i + 1, j + 1, m[i][j], rigid[i][j]));
    }
  }
  return inertia;
}

void require_inertia(const BeamShape& shape, std::span<const Location> where) {
  bool previous_lacks = false;
  for (std::size_t k = 0; k < shape.sections.size(); ++k) {
    const bool lacks = definiteness(mass_matrix(shape.sections[k].inertia)) <= 0.0;
    if (lacks && previous_lacks) {
      throw InputError(where[k],
                       "the mass is not positive definite, and a moving beam needs that; give the mass and all three "
                       "rotary inertias above zero, however small");
    }
    previous_lacks = lacks;
  }
}

void check_mesh(const BeamShape& shape, const Location& where) {
  const double elements = least_elements(shape);
  const double points = static_cast<double>(shape.sections.size() - 1) * shape.refine + 1;
  if (elements > limits::elements)
    throw InputError(where, fmt::format("the beam has {} elements; the limit is {}", elements, limits::elements));
  if (shape.quadrature == Quadrature::trapezoidal && (points <= shape.order || points > limits::stations)) {
    throw InputError(where, fmt::format("the trapezoidal rule has {} points, and order {} needs from {} to {}; change "
                                        "refine, or use Gauss quadrature",
                                        points, shape.order, shape.order + 1, limits::stations));
  }
  if (!shape.modal_damping.empty() && elements * shape.order + 1 > limits::modal_nodes) {
    throw InputError(
        where,
        fmt::format("the beam has {} nodes, and the limit with modal damping is {}; use fewer, or damping coefficients",
                    elements * shape.order + 1, limits::modal_nodes));
  }
}

Mat6 in_section_axes(const Mat6& matrix) {
  constexpr double sign[] = {1.0, 1.0, -1.0, 1.0, 1.0, -1.0};
  Mat6 result;
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) result[i][j] = sign[i] * sign[j] * matrix[blade_component[i]][blade_component[j]];
  }
  return result;
}

}  // namespace samara
