// Condensation as a PETSc PC. Its options are -pc_condensed_pivot_tolerance, -pc_condensed_rounding_tolerance, and
// those of the inner KSP, whose names start with -interface_.

#include <petsc/private/pcimpl.h>

#include <memory>

#include "solve/tangent_matrix.hpp"
#include "solve/vectors.hpp"
#include "solvers/condensed/fronts.hpp"
#include "solvers/condensed/interface.hpp"
#include "solvers/registry.hpp"

namespace samara {
namespace {

using namespace condensed;

struct Condensed {
  Condensed(System& system, const Plan& plan, const std::string& prefix)
      : ranks(system.ranks()),
        levels(plan.levels.size()),
        owned(system.numbering().owned),
        fronts(plan, system.context()),
        interface(system, plan, prefix + "interface_"),
        vector(allocate<Vec6>("samara::condensed::vector", system.numbering().blocks())) {
    const char* own = prefix.empty() ? nullptr : prefix.c_str();
    check(PetscOptionsGetReal(nullptr, own, "-pc_condensed_pivot_tolerance", &tolerances.pivot, nullptr));
    check(PetscOptionsGetReal(nullptr, own, "-pc_condensed_rounding_tolerance", &tolerances.rounding, nullptr));
  }

  Communicator ranks;
  std::size_t levels;
  int owned;
  Fronts fronts;
  Interface interface;
  Array<Vec6> vector;  ///< With room for ghosts.
  Tolerances tolerances;
};

Condensed& condensed_of(PC pc) { return *static_cast<Condensed*>(pc->data); }

void analyse(PC pc) {
  static Label label = "samara::condensed::symbolic";
  const Region region(label);
  System* system = system_of(pc->pmat);
  if (system == nullptr) throw InputError({.key = "solver options"}, "'condensed' can only be the outermost -pc_type");
  const char* prefix = nullptr;
  check(PCGetOptionsPrefix(pc, &prefix));
  pc->data = std::make_unique<Condensed>(*system, make_plan(system->pattern(), system->numbering()),
                                         prefix == nullptr ? "" : prefix)
                 .release();
}

PetscErrorCode set_up(PC pc) {
  return guarded([&] {
    static Label label = "samara::condensed::numeric";
    if (pc->data == nullptr) analyse(pc);
    const Region region(label);
    Condensed& self = condensed_of(pc);
    const bool has_bad_pivot = self.ranks.max(self.fronts.factorise(self.tolerances) ? 0.0 : 1.0) > 0.0;
    const bool is_factorised = !has_bad_pivot && self.interface.factorise(self.fronts.interface_values());
    pc->failedreason = is_factorised ? PC_NOERROR : PC_FACTOR_NUMERIC_ZEROPIVOT;
  });
}

void clear_ghosts(const Array<Vec6>& vector, int owned) {
  static Label label = "samara::condensed::clear_ghosts";
  Vec6* ghosts = vector.data() + owned;
  for_each(
      label, vector.size() - owned, KOKKOS_LAMBDA(int k) { ghosts[k] = {}; });
}

PetscErrorCode apply(PC pc, Vec right_side, Vec solution) {
  return guarded([&] {
    static Label label = "samara::condensed::solve";
    if (pc->failedreason != PC_NOERROR) return;
    const Region region(label);
    Condensed& self = condensed_of(pc);
    clear_ghosts(self.vector, self.owned);
    const auto solve = [&](Vec6* vector) {
      copy_from_petsc(right_side, vector);
      self.fronts.reduce(vector);
      if (!self.interface.solve(vector)) pc->failedreason = PC_SUBPC_ERROR;
      self.fronts.substitute(vector);
    };
    overwrite(solution, self.vector, std::cref(solve));
  });
}

PetscErrorCode view(PC pc, PetscViewer viewer) {
  return guarded([&] {
    PetscBool is_text = PETSC_FALSE;
    check(PetscObjectTypeCompare(reinterpret_cast<PetscObject>(viewer), PETSCVIEWERASCII, &is_text));
    if (pc->data == nullptr || is_text == PETSC_FALSE) return;
    const Condensed& self = condensed_of(pc);
    check(PetscViewerASCIIPrintf(viewer, "  levels of fronts: %d, unknowns left in the interface: %ld\n",
                                 static_cast<int>(self.levels), static_cast<long>(self.interface.unknowns())));
    if (self.interface.ksp() != nullptr) check(KSPView(self.interface.ksp(), viewer));
  });
}

PetscErrorCode reset(PC pc) {
  const std::unique_ptr<Condensed> owned(static_cast<Condensed*>(std::exchange(pc->data, nullptr)));
  return petsc_success;
}

}  // namespace

PetscErrorCode create_condensed(PC pc) {
  pc->data = nullptr;
  pc->ops->setup = set_up;
  pc->ops->apply = apply;
  pc->ops->view = view;
  pc->ops->reset = reset;
  pc->ops->destroy = reset;
  return petsc_success;
}

}  // namespace samara
