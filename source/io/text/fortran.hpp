#pragma once

// Lines as Fortran's list-directed input takes them, which is how OpenFAST and ROSCO read their files.

#include <string>
#include <string_view>
#include <vector>

#include "runtime/input_error.hpp"

namespace samara {

/// Between blanks, commas and semicolons; a quoted text is one word. It stops one word past the limit of channels,
/// which is more than any reader takes from a line.
[[nodiscard]] std::vector<std::string> split_words(std::string_view line);

/// Throws if the numbers that the line starts with look like 0,5 1,5, which Fortran would read as four.
void refuse_decimal_commas(std::string_view line, const Location& where);

}  // namespace samara
