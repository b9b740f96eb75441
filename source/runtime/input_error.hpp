#pragma once

#include <stdexcept>
#include <string>

namespace samara {

/// Where a value was written. Parts that do not apply stay empty or zero.
struct Location {
  std::string file;
  int line = 0;  ///< Counted from 1.
  std::string key;

  /// "file:line: key".
  [[nodiscard]] std::string text() const {
    std::string result = line > 0 ? file + ":" + std::to_string(line) : file;
    if (!result.empty() && !key.empty()) result += ": ";
    return result + key;
  }
};

/// A fault that the user can mend (exit status 2). The message says what was found and what would be right.
class InputError : public std::runtime_error {
public:
  InputError(const Location& where, const std::string& message)
      : std::runtime_error(where.text().empty() ? message : where.text() + ": " + message) {}
};

}  // namespace samara
