#include "runtime/petsc.hpp"

#include <strings.h>

#include <sstream>

namespace samara {
namespace {

std::string latest_message;
std::exception_ptr parked;

PetscErrorCode keep_message(MPI_Comm /*comm*/, int /*line*/, const char* /*function*/, const char* /*file*/,
                            PetscErrorCode code, PetscErrorType type, const char* message, void* /*context*/) {
  if (type == PETSC_ERROR_INITIAL && message != nullptr) latest_message = message;
  return code;
}

std::string message_for(PetscErrorCode code) {
  const char* generic = nullptr;
  static_cast<void>(PetscErrorMessage(code, &generic, nullptr));
  const std::string message = std::exchange(latest_message, "");
  return "PETSc: " + (message.size() > 1 || generic == nullptr ? message : generic);
}

/// Names and values.
std::istringstream all_options() {
  char* all = nullptr;
  check(PetscOptionsGetAll(nullptr, &all));
  std::istringstream words(all);
  check(PetscFree(all));
  return words;
}

}  // namespace

PetscFailure::PetscFailure(PetscErrorCode code) : std::runtime_error(message_for(code)), code_(code) {}

void capture_petsc_errors() { check(PetscPushErrorHandler(keep_message, nullptr)); }

void park_exception() {
  if (!parked) parked = std::current_exception();
}

void check_callbacks(PetscErrorCode code) {
  if (parked) std::rethrow_exception(std::exchange(parked, nullptr));
  check(code);
}

void attach(PetscObject object, const char* key, void* pointer) {
  Handle<PetscContainer, PetscContainerDestroy> container;
  check(PetscContainerCreate(PETSC_COMM_SELF, container.out()));
  check(PetscContainerSetPointer(container, pointer));
  check(PetscObjectCompose(object, key, container.object()));
}

void* attached(PetscObject object, const char* key) {
  PetscObject container = nullptr;
  void* pointer = nullptr;
  check(PetscObjectQuery(object, key, &container));
  if (container != nullptr) check(PetscContainerGetPointer(reinterpret_cast<PetscContainer>(container), &pointer));
  return pointer;
}

std::optional<std::string> option_value(const std::string& name) {
  std::istringstream words = all_options();
  for (std::string word; words >> word;) {
    if (strcasecmp(word.c_str(), name.c_str()) != 0) continue;
    std::string value;
    words >> value;
    PetscBool is_name = PETSC_FALSE;
    check(PetscOptionsValidKey(value.c_str(), &is_name));
    return is_name == PETSC_TRUE ? "" : value;
  }
  return std::nullopt;
}

bool has_option_starting(const std::string& start) {
  std::istringstream words = all_options();
  for (std::string word; words >> word;) {
    if (strncasecmp(word.c_str(), start.c_str(), start.size()) == 0) return true;
  }
  return false;
}

}  // namespace samara
