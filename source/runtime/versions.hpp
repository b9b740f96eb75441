#pragma once

// Where the supported releases of PETSc differ.

#include <petscsnes.h>

#include "runtime/petsc.hpp"

namespace samara {

#if PETSC_VERSION_GE(3, 24, 0)
using ShellOperation = PetscErrorCodeFn*;
#else
using ShellOperation = void (*)();
#endif

/// The line search that takes Newton's whole step.
#if PETSC_VERSION_GE(3, 26, 0)
constexpr const char* whole_step = SNESLINESEARCHNONE;
#else
constexpr const char* whole_step = SNESLINESEARCHBASIC;
#endif

/// Makes a line search call `apply`, which gets the search and a null pointer.
inline void set_shell_search(SNESLineSearch search, PetscErrorCode (*apply)(SNESLineSearch, void*)) {
  check(SNESLineSearchSetType(search, SNESLINESEARCHSHELL));
#if PETSC_VERSION_GE(3, 21, 0)
  check(SNESLineSearchShellSetApply(search, apply, nullptr));
#else
  check(SNESLineSearchShellSetUserFunc(search, apply, nullptr));
#endif
}

/// Has PETSc report its log events by name, beside any -log_view. Only the first call counts.
template <void (*begin)(const char*), void (*end)()>
void listen_to_petsc() {
  static bool is_listening = false;
  if (std::exchange(is_listening, true)) return;
#if PETSC_VERSION_GE(3, 20, 0)
  const auto on_begin = [](PetscLogEvent event, int, auto...) {
    const char* name = "";
    const PetscErrorCode code = PetscLogEventGetName(event, &name);
    begin(name);
    return code;
  };
  const auto on_end = [](PetscLogEvent, int, auto...) {
    end();
    return petsc_success;
  };
  check(PetscLogLegacyCallbacksBegin(on_begin, on_end, nullptr, nullptr));
#else
  static const auto earlier_begin = PetscLogPLB;
  static const auto earlier_end = PetscLogPLE;
  const auto on_begin = [](PetscLogEvent event, int depth, auto... objects) {
    begin(petsc_stageLog->eventLog->eventInfo[event].name);
    return earlier_begin == nullptr ? petsc_success : earlier_begin(event, depth, objects...);
  };
  const auto on_end = [](PetscLogEvent event, int depth, auto... objects) {
    end();
    return earlier_end == nullptr ? petsc_success : earlier_end(event, depth, objects...);
  };
  check(PetscLogSet(on_begin, on_end));
#endif
}

}  // namespace samara
