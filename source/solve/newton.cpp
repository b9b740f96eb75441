#include "solve/newton.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/versions.hpp"
#include "solve/vectors.hpp"

namespace samara {
namespace {

bool any_option(std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [](const char* name) { return option_value(name).has_value(); });
}

/// Errors that mean that the options ask for what this PETSc, or this number of ranks, cannot do.
bool is_bad_choice(PetscErrorCode code) {
  return code == PETSC_ERR_SUP || code == PETSC_ERR_ARG_UNKNOWN_TYPE || code == PETSC_ERR_ARG_WRONG ||
         code == PETSC_ERR_ARG_OUTOFRANGE || code == PETSC_ERR_ARG_INCOMP || code == PETSC_ERR_ARG_WRONGSTATE ||
         code == PETSC_ERR_USER_INPUT || code == PETSC_ERR_SUP_SYS || code == PETSC_ERR_MISSING_FACTOR;
}

template <class Body>
auto blaming_options(const Body& body) {
  try {
    return body();
  } catch (const PetscFailure& failure) {
    if (!is_bad_choice(failure.code())) throw;
    throw InputError({.key = "solver options"},
                     std::string(failure.what()) + "\n'samara solvers' lists choices that work");
  }
}

}  // namespace

/// One way to solve: options, a matrix and a SNES.
struct Newton::Path {
  Path(System& system, const std::string& preset, const std::string& prefix)
      : options(preset, prefix),
        is_condensed(options.value("pc_type") == "condensed"),
        matrix(system, !is_condensed || any_option({"-mat_type", "-mat_view", "-ksp_view_mat", "-snes_test_jacobian"}),
               prefix) {}

  DefaultOptions options;
  bool is_condensed;
  TangentMatrix matrix;
  Handle<Vec, VecDestroy> x;
  Handle<Vec, VecDestroy> f;
  Handle<SNES, SNESDestroy> snes;
  bool has_tangent = false;
};

Newton::Newton(System& system, const std::string& preset)
    : system_(system),
      chosen_(blaming_options([&] { return std::make_unique<Path>(system, preset, ""); })),
      petsc_judges_(any_option({"-snes_rtol", "-snes_atol", "-snes_stol"})),
      petsc_renews_(any_option({"-snes_lag_jacobian", "-snes_lag_preconditioner", "-snes_test_jacobian"})),
      previous_("samara::newton::previous", system.numbering().owned),
      first_iterate_("samara::newton::first_iterate", system.numbering().owned) {
  blaming_options([&] { start_snes(*chosen_); });
}

Newton::~Newton() = default;

const std::string& Newton::solver_name() const { return chosen_->options.solver_name(); }

void Newton::start_snes(Path& path) {
  const auto function = [](SNES, Vec x, Vec f, void* self) {
    return guarded([&] { static_cast<Newton*>(self)->evaluate(x, f); });
  };
  const auto jacobian = [](SNES, Vec x, Mat, Mat, void* self) {
    return guarded([&] { static_cast<Newton*>(self)->linearise(x); });
  };
  const auto test = [](SNES snes, PetscInt iteration, PetscReal x, PetscReal step, PetscReal f,
                       SNESConvergedReason* reason, void* self) {
    return guarded([&] { *reason = static_cast<Newton*>(self)->judge(snes, iteration, x, step, f); });
  };
  check(SNESCreate(PETSC_COMM_WORLD, path.snes.out()));
  check(MatCreateVecs(path.matrix.mat(), path.x.out(), path.f.out()));
  if (!path.options.prefix().empty()) check(SNESSetOptionsPrefix(path.snes, path.options.prefix().c_str()));
  check(SNESSetFunction(path.snes, path.f, function, this));
  check(SNESSetJacobian(path.snes, path.matrix.mat(), path.matrix.mat(), jacobian, this));
  check(SNESSetConvergenceTest(path.snes, test, this, nullptr));
  // A step tolerance would let a failed line search pass for convergence. Iterations are limited by the test.
  check(SNESSetTolerances(path.snes, PETSC_DEFAULT, PETSC_DEFAULT, 0.0, 1000000, 100000000));
  SNESLineSearch search = nullptr;
  check(SNESGetLineSearch(path.snes, &search));
  check(SNESLineSearchSetType(search, whole_step));
  // The test has its own norms, so SNES's are computed only for who looks at them.
  if (!petsc_judges_ &&
      !any_option({"-snes_monitor", "-snes_monitor_short", "-snes_linesearch_type", "-snes_ksp_ew", "-snes_type"})) {
    check(SNESLineSearchSetComputeNorms(search, PETSC_FALSE));
  }
  check(SNESSetFromOptions(path.snes));
  path.has_tangent = false;
}

void Newton::evaluate(Vec x, Vec f) {
  copy_from_petsc(x, system_.unknowns());
  system_.update();
  copy_to_petsc(system_.residual(), f);
}

void Newton::linearise(Vec x) {
  const bool is_lagged =
      !petsc_renews_ && (settings_.tangent == Tangent::kept || settings_.tangent == Tangent::renewed);
  if (is_lagged && path_->has_tangent &&
      (settings_.is_linear || iterations_with_tangent_ < 2 || !convergence_->is_slow()))
    return;
  if (petsc_renews_) {  // A test by differences leaves the system at another point.
    copy_from_petsc(x, system_.unknowns());
    system_.update();
  }
  // Levenberg's shift: an unknown that nothing resists then moves by about a fifth of a length or radian.
  const double first = convergence_->first_residual();
  system_.tangent(settings_.tangent == Tangent::damped ? 5.0 * std::clamp(convergence_->residual(), 1e-4 * first, first)
                                                       : 0.0);
  path_->matrix.refresh();
  path_->has_tangent = true;
  is_tangent_inherited_ = false;
  iterations_with_tangent_ = 0;
  age_.renew();
  ++counts_.factorizations;
}

SNESConvergedReason Newton::judge(SNES snes, PetscInt iteration, double x_norm, double step_norm, double f_norm) {
  const auto [correction, residual] = system_.measure(previous_.data(), true);
  if (!std::isfinite(residual) || (iteration > 0 && !std::isfinite(correction))) return SNES_DIVERGED_DTOL;
  SNESConvergedReason verdict = SNES_CONVERGED_ITERATING;
  if (petsc_judges_) check(SNESConvergedDefault(snes, iteration, x_norm, step_norm, f_norm, &verdict, nullptr));
  if (iteration == 0) {
    convergence_.emplace(settings_.tolerance, residual);
    return SNES_CONVERGED_ITERATING;
  }

  convergence_->add(correction, residual);
  ++iterations_with_tangent_;
  if (iteration == 1) {
    outcome_.first_correction = correction;
    if (settings_.tangent == Tangent::exact)
      copy(first_iterate_.data(), true, previous_.data(), true, previous_.size());
  }
  if (correction > settings_.largest_correction) {
    outcome_.status = Status::too_far;
    return SNES_DIVERGED_DTOL;
  }
  if (settings_.is_linear && iteration == 2) return SNES_CONVERGED_ITS;
  if (petsc_judges_ ? verdict > 0 || convergence_->is_round_off() : convergence_->is_reached())
    return verdict > 0 ? verdict : SNES_CONVERGED_SNORM_RELATIVE;
  if (is_tangent_inherited_ && convergence_->is_lost()) return SNES_DIVERGED_DTOL;
  return iteration < settings_.max_iterations || settings_.is_linear ? SNES_CONVERGED_ITERATING : SNES_DIVERGED_MAX_IT;
}

Newton::Outcome Newton::solve_on(Path& path) {
  path_ = &path;
  outcome_ = {};
  convergence_.reset();
  iterations_with_tangent_ = 0;
  if (settings_.tangent != Tangent::kept || age_.is_worn()) path.has_tangent = false;
  is_tangent_inherited_ = path.has_tangent;

  check(VecZeroEntries(path.x));
  const PetscErrorCode code = SNESSolve(path.snes, nullptr, path.x);
  SNESConvergedReason reason = SNES_DIVERGED_LINEAR_SOLVE;
  // KLU reports a singular matrix as an error.
  if (code != PETSC_ERR_LIB && code != PETSC_ERR_MAT_LU_ZRPVT) {
    check_callbacks(code);
    check(SNESGetConvergedReason(path.snes, &reason));
  }
  PetscInt linear_iterations = 0;
  check(SNESGetLinearSolveIterations(path.snes, &linear_iterations));
  outcome_.iterations = convergence_ ? convergence_->iterations() : 0;
  counts_.iterations += outcome_.iterations;
  counts_.linear_iterations += linear_iterations;

  if (reason > 0) {
    outcome_.status = Status::converged;
    age_.add_step(iterations_with_tangent_);
    if (settings_.tangent == Tangent::exact) outcome_.departure = system_.measure(first_iterate_.data(), false).change;
  } else if (reason == SNES_DIVERGED_LINEAR_SOLVE) {
    outcome_.status = Status::singular;
    start_snes(path);  // MUMPS refuses all further work after a failure.
  }
  return outcome_;
}

Newton::Outcome Newton::solve(const Settings& settings) {
  static Label label = "samara::newton";
  const Region region(label);
  settings_ = settings;
  return blaming_options([&] {
    Outcome outcome = solve_on(*chosen_);
    if (outcome.status != Status::converged && is_tangent_inherited_) {
      // An old tangent may have led towards another solution, such as the other branch of a linkage, so start again.
      chosen_->has_tangent = false;
      outcome = solve_on(*chosen_);
    }
    if (outcome.status != Status::singular || !chosen_->is_condensed) return outcome;
    if (!fallback_) {
      fallback_ = std::make_unique<Path>(system_, "mumps", "fallback_");
      start_snes(*fallback_);
    }
    fallback_->has_tangent = false;
    return solve_on(*fallback_);
  });
}

}  // namespace samara
