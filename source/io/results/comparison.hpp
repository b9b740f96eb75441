#pragma once

#include <string>
#include <vector>

#include "io/text/csv.hpp"

namespace samara {

struct Tolerance {
  double relative = 0.0;  ///< To the largest size that the channel has in the reference, with a floor for loads.
  double absolute = 0.0;
};

struct Comparison {
  struct Channel {
    std::string name;
    double difference = 0.0;  ///< The largest; NaN if either file has a value that is not finite.
    double time = 0.0;        ///< Of that.
    double rms = 0.0;
    double allowed = 0.0;

    [[nodiscard]] bool passes() const { return difference <= allowed; }
  };
  std::vector<Channel> channels;  ///< Those in both files, the worst first.
  std::vector<std::string> unmatched;
  std::size_t times = 0;    ///< At which they were compared.
  bool covers_span = true;  ///< Neither file starts or ends more than a step beyond the other.
};

/// Compares channels of the same name, in any letter case, at the times of the coarser file that both cover; the finer
/// one is interpolated. With `last_only`, it compares the last rows, whatever their times.
[[nodiscard]] Comparison compare(const NumberTable& result, const NumberTable& reference, const Tolerance& tolerance,
                                 bool last_only);

}  // namespace samara
