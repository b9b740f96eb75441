#pragma once

// Ownership and errors for PETSc's objects. Code calls PETSc directly.

#include <petscsys.h>

#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace samara {

constexpr auto petsc_success = static_cast<PetscErrorCode>(0);

class PetscFailure : public std::runtime_error {
public:
  /// Takes the message of PETSc's latest error.
  explicit PetscFailure(PetscErrorCode code);
  [[nodiscard]] PetscErrorCode code() const { return code_; }

private:
  PetscErrorCode code_;
};

inline void check(PetscErrorCode code) {
  if (code != petsc_success) throw PetscFailure(code);
}

/// Makes PETSc keep its error messages for PetscFailure, not print them.
void capture_petsc_errors();

/// Runs the body of a callback. No exception may cross PETSc's frames, so it is parked, and `check` throws it again.
void park_exception();
template <class Body>
PetscErrorCode guarded(const Body& body) noexcept {
  try {
    body();
    return petsc_success;
  } catch (...) {
    park_exception();
    return PETSC_ERR_USER;
  }
}
/// `check` for a call that may reach callbacks.
void check_callbacks(PetscErrorCode code);

/// The text of an option that is set, which is empty for a bare flag. Asking does not mark it as used.
[[nodiscard]] std::optional<std::string> option_value(const std::string& name);
[[nodiscard]] bool has_option_starting(const std::string& start);

/// Lets a PETSc object carry a pointer, which it does not own.
void attach(PetscObject object, const char* key, void* pointer);
/// Null if there is none.
[[nodiscard]] void* attached(PetscObject object, const char* key);

/// Sole owner of a PETSc object; a raw Mat or Vec is always borrowed. Destruction is collective.
template <class T, PetscErrorCode (*destroy)(T*)>
class Handle {
public:
  Handle() = default;
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() { static_cast<void>(destroy(&raw_)); }

  operator T() const { return raw_; }
  [[nodiscard]] PetscObject object() const { return reinterpret_cast<PetscObject>(raw_); }
  /// Releases any object held and returns the slot for a PETSc constructor to fill.
  T* out() {
    check(destroy(&raw_));
    return &raw_;
  }

private:
  T raw_ = nullptr;
};

}  // namespace samara
