#include "solve/newton.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/members.hpp"
#include "runtime/versions.hpp"
#include "solve/presets.hpp"
#include "solve/resident_vector.hpp"
#include "solve/tangent_matrix.hpp"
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

/// Newton's whole step, without the two copies of the solution that PETSc's own makes.
PetscErrorCode step_in_place(SNESLineSearch search, void* /*context*/) {
  return guarded([&] {
    SNES snes = nullptr;
    Vec x = nullptr;
    Vec f = nullptr;
    Vec step = nullptr;
    check(SNESLineSearchGetSNES(search, &snes));
    check(SNESLineSearchGetVecs(search, &x, &f, &step, nullptr, nullptr));
    check(VecAXPY(x, -1.0, step));
    check_callbacks(SNESComputeFunction(snes, x, f));
  });
}

}  // namespace

/// One way to solve: options, a matrix and a SNES.
struct Newton::Path {
  Path(System& system, const std::string& preset, const std::string& prefix)
      : options(preset, prefix, system.ranks().size()),
        is_condensed(options.value("pc_type") == "condensed"),
        matrix(system, !is_condensed || any_option({"-mat_type", "-mat_view", "-ksp_view_mat", "-snes_test_jacobian"}),
               prefix) {}

  DefaultOptions options;
  bool is_condensed;
  TangentMatrix matrix;
  Handle<Vec, VecDestroy> x;
  Handle<Vec, VecDestroy> f;
  Handle<SNES, SNESDestroy> snes;
};

Newton::Newton(System& system, const std::string& preset)
    : system_(system),
      schedule_(system.schedule()),
      norms_(system),
      chosen_(blaming_options([&] { return std::make_unique<Path>(system, preset, ""); })),
      petsc_judges_(any_option({"-snes_rtol", "-snes_atol", "-snes_stol"})),
      petsc_renews_(any_option({"-snes_lag_jacobian", "-snes_lag_preconditioner", "-snes_test_jacobian"})),
      iterations_(system.ensemble().size()),
      previous_(cleared<Vec6>("samara::newton::previous", system.numbering().owned)),
      first_iterate_(cleared<Vec6>("samara::newton::first_iterate", system.numbering().owned)) {
  solving_.reserve(iterations_.size());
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
  check(SNESCreate(system_.ranks().mpi(), path.snes.out()));
  check(MatCreateVecs(path.matrix.mat(), path.x.out(), path.f.out()));
  if (path.is_condensed && Space().concurrency() > 1) {
    make_resident(path.x);
    make_resident(path.f);
  }
  if (!path.options.prefix().empty()) check(SNESSetOptionsPrefix(path.snes, path.options.prefix().c_str()));
  check(SNESSetFunction(path.snes, path.f, function, this));
  check(SNESSetJacobian(path.snes, path.matrix.mat(), path.matrix.mat(), jacobian, this));
  check(SNESSetConvergenceTest(path.snes, test, this, nullptr));
  // A step tolerance would let a failed line search pass for convergence. Iterations are limited by the test.
  check(SNESSetTolerances(path.snes, PETSC_DEFAULT, PETSC_DEFAULT, 0.0, 1000000, 100000000));
  SNESLineSearch search = nullptr;
  check(SNESGetLineSearch(path.snes, &search));
  // Left to itself, SNES needs no norms, and evaluates no other vectors than these, which can then be the system's.
  if (has_option_starting("-" + path.options.prefix() + "snes_") ||
      has_option_starting("-" + path.options.prefix() + "npc_")) {
    check(SNESLineSearchSetType(search, whole_step));
  } else {
    set_shell_search(search, step_in_place);
    house_in(system_.unknowns(), path.x);
    house_in(system_.last_residual().data(), path.f);
  }
  check(SNESSetFromOptions(path.snes));
}

void Newton::evaluate(Vec x, Vec f) {
  copy_from_petsc(x, system_.unknowns());
  system_.update();
  copy_to_petsc(system_.residual(), f);
}

void Newton::linearise(Vec x) {
  const unsigned changes = for_members(members(), [&](int m) {
    if (schedule_.activity(m) == Activity::idle) return false;
    Iteration& member = iterations_[m];
    // Only condensation can factorise a part of the tangent.
    const bool refreshes = member.settings.has_bearings && member.outcome.iterations == 0 && path_->is_condensed;
    const Activity otherwise = refreshes ? Activity::refreshing : Activity::active;
    schedule_.set_activity(m, member.renew(petsc_renews_) ? Activity::renewing : otherwise);
    return schedule_.activity(m) != Activity::active;
  });
  schedule_.send_activities();
  if (changes == 0) return;
  if (petsc_renews_) {  // A test by differences leaves the system at another point.
    copy_from_petsc(x, system_.unknowns());
    system_.update();
  }
  system_.tangent();
  path_->matrix.refresh();
}

SNESConvergedReason Newton::judge(SNES snes, PetscInt iteration, double x_norm, double step_norm, double f_norm) {
  SNESConvergedReason verdict = SNES_CONVERGED_ITERATING;
  if (petsc_judges_) check(SNESConvergedDefault(snes, iteration, x_norm, step_norm, f_norm, &verdict, nullptr));
  const std::span<const Norms::Sizes> sizes = norms_.measure(system_.unknowns(), previous_.data());

  enum Seen : unsigned { going_on = 1, dropped = 2, failed = 4, exact = 8 };
  const unsigned seen = for_members(members(), [&](int m) {
    if (schedule_.activity(m) == Activity::idle) return 0U;
    Iteration& member = iterations_[m];
    const unsigned kind = member.settings.tangent == NewtonSettings::Tangent::exact ? exact : 0U;
    const bool is_lost = sizes[m].residual >= System::lost || (iteration > 0 && sizes[m].change >= System::lost);
    if (!is_lost &&
        member.judge(sizes[m].change, sizes[m].residual, petsc_judges_ ? std::optional(verdict > 0) : std::nullopt))
      return kind | going_on;
    schedule_.set_activity(m, Activity::idle);
    return kind | dropped | (member.outcome.has_converged() ? 0U : failed);
  });
  has_failed_ |= (seen & failed) != 0;
  has_exact_ |= (seen & exact) != 0;
  if (iteration == 1 && has_exact_) copy(first_iterate_.data(), previous_.data(), previous_.size());
  if ((seen & going_on) == 0)
    return has_failed_ ? SNES_DIVERGED_DTOL : (verdict > 0 ? verdict : SNES_CONVERGED_SNORM_RELATIVE);
  if ((seen & dropped) != 0) copy_to_petsc(system_.mask_residual(), path_->f);
  return SNES_CONVERGED_ITERATING;
}

void Newton::measure_departures() {
  const auto needs_it = [&](int m) {
    return iterations_[m].settings.tangent == NewtonSettings::Tangent::exact && iterations_[m].outcome.has_converged();
  };
  if (!has_exact_ || std::ranges::none_of(solving_, needs_it)) return;
  for (const int m : solving_) schedule_.set_activity(m, needs_it(m) ? Activity::active : Activity::idle);
  const std::span<const Norms::Sizes> sizes = norms_.measure(previous_.data(), first_iterate_.data());
  for (const int m : solving_) {
    if (needs_it(m)) iterations_[m].outcome.departure = sizes[m].change;
  }
  schedule_.set_all(Activity::idle);
}

void Newton::solve_on(Path& path) {
  path_ = &path;
  has_failed_ = has_exact_ = false;
  for (const int m : solving_) schedule_.set_activity(m, std::max(schedule_.activity(m), Activity::active));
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
  linear_iterations_ += linear_iterations;

  has_failed_ |= reason < 0;
  was_singular_ = reason == SNES_DIVERGED_LINEAR_SOLVE;
  if (was_singular_) {
    for (const int m : solving_) {
      if (schedule_.activity(m) != Activity::idle) iterations_[m].outcome.status = NewtonOutcome::Status::singular;
    }
    start_snes(path);  // MUMPS refuses all further work after a failure.
    for (Iteration& member : iterations_) member.forget_tangent();
  }
  schedule_.set_all(Activity::idle);
  measure_departures();
}

void Newton::solve_with_second_chances() {
  const auto restart = [&] {
    for (const int m : solving_) {
      iterations_[m].forget_tangent();
      iterations_[m].start(iterations_[m].settings);
    }
  };
  solve_on(*chosen_);
  if (!has_failed_ || (members() > 1 && was_singular_)) return;

  // An old tangent may have led towards another solution, such as the other branch of a linkage, so start again.
  if (std::ranges::any_of(solving_, [&](int m) { return iterations_[m].was_misled(); })) {
    std::erase_if(solving_, [&](int m) { return !iterations_[m].was_misled(); });
    restart();
    solve_on(*chosen_);
  }

  if (members() > 1 || !was_singular_ || !chosen_->is_condensed) return;
  if (!fallback_) {
    fallback_ = std::make_unique<Path>(system_, "mumps", "fallback_");
    start_snes(*fallback_);
  }
  restart();
  solve_on(*fallback_);
  iterations_[0].forget_tangent();
}

void Newton::take_tangent() {
  schedule_.set_all(Activity::renewing);
  system_.tangent();
  chosen_->matrix.refresh();
  KSP solver = nullptr;
  check(SNESGetKSP(chosen_->snes, &solver));
  check(KSPSetOperators(solver, chosen_->matrix.mat(), chosen_->matrix.mat()));
  check_callbacks(KSPSetUp(solver));
}

void Newton::solve() {
  static Label label = "samara::newton";
  const Region region(label);
  solving_.clear();
  for (int m = 0; m < members(); ++m) {
    if (schedule_.activity(m) != Activity::idle) solving_.push_back(m);
  }
  blaming_options([&] { solve_with_second_chances(); });
}

}  // namespace samara
