#pragma once

#include <string>
#include <vector>

namespace samara {

/// Lines over two linear axes, as an SVG picture.
struct Plot {
  struct Line {
    std::string name;  ///< Written at its right end.
    std::vector<double> x;
    std::vector<double> y;  ///< NaN leaves a gap.
    bool is_guide = false;  ///< Dashed and grey; it does not stretch the axes.
  };
  struct Mark {
    double x = 0.0;
    double y = 0.0;
    std::string note;  ///< Shown under the pointer.
  };

  std::string title;
  std::string x_name;
  std::string y_name;
  std::vector<Line> lines;
  std::vector<Mark> marks;

  /// The vertical axis includes zero.
  [[nodiscard]] std::string svg() const;
};

}  // namespace samara
