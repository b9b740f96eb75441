// A binary result file if the second byte is zero, as its format number makes it; otherwise one of text.

#include <tuple>

#include "fuzz/harness.hpp"
#include "io/results/comparison.hpp"
#include "io/results/result_file.hpp"

void samara::fuzz::read(std::string_view bytes) {
  static const NumberTable ramp = read_result_file(write("ramp.csv", "Time,a,b\n0,0,10\n1,2,10\n2,4,10\n"));
  const bool is_binary = bytes.size() > 1 && bytes[1] == '\0';
  const NumberTable table = read_result_file(write(is_binary ? "result.outb" : "result.csv", bytes));
  std::ignore = compare(table, table, {}, false);
  std::ignore = compare(table, ramp, {}, false);
  std::ignore = compare(ramp, table, {}, true);
}
