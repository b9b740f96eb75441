#pragma once

#include <string>

#include "runtime/input_error.hpp"

namespace samara {

/// A shared library with globals of its own: if the process has loaded that file before, this is a copy.
class PrivateLibrary {
public:
  /// `name` is found as dlopen finds it. Throws InputError.
  PrivateLibrary(const std::string& name, const Location& where);
  PrivateLibrary(const PrivateLibrary&) = delete;
  PrivateLibrary& operator=(const PrivateLibrary&) = delete;
  ~PrivateLibrary();

  /// Null if there is none.
  [[nodiscard]] void* symbol(const std::string& name) const;

private:
  void* handle_ = nullptr;
  int copy_ = -1;  // Open for as long as it is loaded, since dlopen knows it by its number.
};

/// Loads a library for good, and calls its `extern "C" void samara_register()`. Throws InputError.
void load_plugin(const std::string& name);

}  // namespace samara
