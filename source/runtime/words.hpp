#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace samara {

/// The values one after another, as a stream writes them. For files that include Kokkos: nvcc cannot compile fmt.
template <class... Values>
std::string words(const Values&... values) {
  std::ostringstream text;
  text.precision(9);
  (text << ... << values);
  return text.str();
}

/// With commas between them.
inline std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

}  // namespace samara
