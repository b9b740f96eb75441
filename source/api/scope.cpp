#include "api/scope.hpp"

#include <cstdlib>
#include <iterator>
#include <sstream>
#include <utility>

#include "solve/presets.hpp"

namespace samara::api {
namespace {

Session* session = nullptr;  // It ends at a moment of its own, not among the static objects.

void end_session() { delete std::exchange(session, nullptr); }

/// What samara has started ends with the caller's MPI or, without that, with the process.
void start_session(std::optional<MPI_Comm> ranks) {
  session = new Session({}, ranks);
  if (session->owns_mpi()) {
    static_cast<void>(std::atexit(end_session));
    return;
  }
  int key = 0;
  const auto at_finalize = [](MPI_Comm /*ranks*/, int /*key*/, void* /*value*/, void* /*state*/) {
    end_session();
    return MPI_SUCCESS;
  };
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_finalize, &key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
}

}  // namespace

void rethrow_as_error() {
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const InputError& error) {
    throw Error(Error::Code::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    throw Error(Error::Code::failure, "out of memory; use fewer elements, or more machines");
  } catch (const std::exception& error) {
    throw Error(Error::Code::failure, error.what());
  }
}

Scope::Scope(const Settings& settings) try : settings_(settings) {
  int has_started = 0;
  int has_ended = 0;
  MPI_Initialized(&has_started);
  MPI_Finalized(&has_ended);
  if (has_ended != 0) throw InputError({}, "MPI has ended; call samara before MPI_Finalize");
  if (settings.communicator) {
    if (has_started == 0) throw InputError({.key = "communicator"}, "MPI has not been started; call MPI_Init first");
    ranks_ = MPI_Comm_f2c(*settings.communicator);
    if (ranks_ == MPI_COMM_NULL || ranks_ == MPI_Comm{})
      throw InputError({.key = "communicator"}, "it is not valid on this rank; give what MPI_Comm_c2f returns");
  }
  if (session == nullptr) start_session(settings.communicator ? std::optional(ranks_) : std::nullopt);
  require_session();
  options_.emplace(settings.petsc);
} catch (...) {
  rethrow_as_error();
}

void Scope::require_session() {
  if (!Session::is_alive()) throw Error(Error::Code::bad_input, "PETSc or Kokkos has ended; call samara before that");
}

Options Scope::options_for(const Model& model) const {
  std::istringstream words(settings_.petsc);
  return {.model = model.file(),
          .model_text = model.text(),
          .vtk = settings_.vtk,
          .cases_win = true,
          .solver = settings_.solver.empty() ? std::string(solver_presets()[0].name) : settings_.solver,
          .overrides = model.changes(),
          .quiet = true,
          .petsc = {std::istream_iterator<std::string>(words), {}}};
}

}  // namespace samara::api
