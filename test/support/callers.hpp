#pragma once

// Programs that call the library.

#include "support/program.hpp"

namespace samara::test {

/// The path of something in the build folder.
[[nodiscard]] std::string built(const std::string& name);
[[nodiscard]] bool has_shared_library();
[[nodiscard]] bool has_python_module();
/// The system's Python, with the module that has been built.
[[nodiscard]] Words python_command(const Words& arguments);
inline Outcome python(const Words& arguments) { return execute(python_command(arguments)); }
/// The number that follows a word of the output. Throws if the command has failed.
[[nodiscard]] double number_after(const Outcome& outcome, const std::string& word);

}  // namespace samara::test
