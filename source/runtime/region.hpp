#pragma once

#include <string>

namespace samara {

/// The name of a kernel or region. Hold it in a static, so that using it builds no string.
using Label = const std::string;

/// A named span of time, for profiling tools.
class Region {
public:
  explicit Region(Label& label);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();
};

}  // namespace samara
