// A TurbSim field if the second byte is zero, as its format number makes it; otherwise a uniform wind file.

#include <tuple>

#include "fuzz/harness.hpp"
#include "io/wind_files.hpp"

void samara::fuzz::read(std::string_view bytes) {
  Inputs inputs;
  if (bytes.size() > 1 && bytes[1] == '\0') {
    std::ignore = read_wind_field(write("wind.bts", bytes), {}, inputs);
  } else {
    std::ignore = read_uniform_wind(write("wind.wnd", bytes), {}, inputs);
  }
}
