#include "solve/factors.hpp"

#include <cmath>

#include "runtime/region.hpp"

namespace samara {

Factors::Factors(std::vector<int> multipliers, const std::string& preset, int nodes, const Communicator& ranks)
    : multipliers_(std::move(multipliers)),
      direct_(preset == "condensed" || preset == "gmres" ? direct_preset(nodes) : preset),
      options_(direct_, "st_", ranks.size()),
      ranks_(ranks),
      condenses_(preset == "condensed" && options_.solver_name() == direct_) {}

bool Factors::factorise(Matrix matrix) {
  static Label label = "samara::factorise_pencil";
  const Region region(label);
  check(MatShift(matrix, 1e-20));
  check(KSPCreate(ranks_.mpi(), assembled_.out()));
  check(KSPSetOptionsPrefix(assembled_, options_.prefix().c_str()));
  check(KSPSetOperators(assembled_, matrix, matrix));
  check(KSPSetFromOptions(assembled_));
  const PetscErrorCode code = KSPSetUp(assembled_);
  if (code == PETSC_ERR_LIB) return false;  // KLU's word for a singular matrix.
  check(code);
  load_.assign(multiplier_.emplace(matrix).size(), 0.0);
  std::vector<double> solution(load_.size());
  return multiplier_->solve(assembled_, load_.data(), solution.data());
}

bool Factors::factorise(const Pencil& pencil, double a, double b, double error) {
  assembled_ = {};
  if (condenses_ && pencil.unassembled) {
    if (condense(pencil, a, b) <= error) return true;
    condensed_ = {};
  }
  Matrix sum = copy_of(pencil.stiffness);
  if (a != 0.0) add_to(sum, a, pencil.damping);
  add_to(sum, b, pencil.mass);
  return factorise(std::move(sum));
}

double Factors::condense(const Pencil& pencil, double a, double b) {
  static Label label = "samara::condense_pencil";
  const Region region(label);
  if (condensed_ == nullptr) {
    PC method = nullptr;
    check(KSPCreate(ranks_.mpi(), condensed_.out()));
    check(KSPSetOptionsPrefix(condensed_, options_.prefix().c_str()));
    check(KSPSetType(condensed_, KSPPREONLY));
    check(KSPGetPC(condensed_, &method));
    check(PCSetType(method, "condensed"));
  }
  Mat shell = pencil.unassembled(a, b);
  check(KSPSetOperators(condensed_, shell, shell));
  check_callbacks(KSPSetUp(condensed_));

  const Multiplier& multiplier = multiplier_.emplace(pencil.mass);
  load_.resize(multiplier.size());
  std::vector<double> solution(load_.size());
  std::vector<double> image(load_.size());
  relief_ = pencil.relief;
  if (relief_) {
    if (!multiplier.solve(condensed_, relief_->load.data(), image.data())) return HUGE_VAL;
    const double rest = 1.0 - dot(relief_->selector, image, ranks_);
    for (std::size_t i = 0; i < image.size(); ++i) relief_->load[i] = image[i] / rest;
  }
  fill_at_random(load_, 0, ranks_);
  if (!solve_for_all(load_.data(), solution.data())) return HUGE_VAL;
  for (const auto& [factor, matrix] :
       {std::pair<double, Mat>{1.0, pencil.stiffness}, {a, pencil.damping}, {b, pencil.mass}}) {
    multiplier(matrix, solution.data(), image.data());
    for (std::size_t i = 0; i < image.size(); ++i) load_[i] -= factor * image[i];
  }
  solve(load_.data(), image.data());
  drop_multipliers(solution.data());
  return std::sqrt(dot(image, image, ranks_) / dot(solution, solution, ranks_));
}

bool Factors::solve_for_all(const double* load, double* to) const {
  if (assembled_ != nullptr) return multiplier_->solve(assembled_, load, to);
  if (!multiplier_->solve(condensed_, load, to)) return false;
  if (!relief_) return true;
  const double selected = dot(relief_->selector, std::span<const double>(to, load_.size()), ranks_);
  for (std::size_t i = 0; i < load_.size(); ++i) to[i] += selected * relief_->load[i];
  return true;
}

void Factors::solve(const double* load, double* to) const {
  solve_for_all(load, to);  // The factorisation has succeeded.
  drop_multipliers(to);
}

void Factors::respond(double factor, Mat matrix, const double* from, double* to) {
  (*multiplier_)(matrix, from, load_.data());
  for (double& entry : load_) entry *= factor;
  solve(load_.data(), to);
}

void Factors::drop_multipliers(double* unknowns) const {
  for (const int i : multipliers_) unknowns[i] = 0.0;
}

}  // namespace samara
