#include "io/beamdyn/driver_file.hpp"

#include <fmt/format.h>

#include "io/limits.hpp"

namespace samara::beamdyn {
namespace {

Vec3 read_vector(Lines& lines, const char* name, int first) {
  Vec3 vector;
  for (int i = 0; i < 3; ++i) vector[i] = lines.number(fmt::format("{}({})", name, first + i));
  return vector;
}

Vec6 read_load(Lines& lines, const char* name) { return {read_vector(lines, name, 1), read_vector(lines, name, 4)}; }

void read_times(Lines& lines, Driver& driver) {
  lines.heading();
  driver.is_dynamic = lines.flag("DynamicSolve");
  driver.start = lines.number("t_initial");
  driver.end = lines.number("t_final");
  if (driver.is_dynamic && driver.end < driver.start)
    lines.fail("the run would end before t_initial; give a later time");
  driver.step = lines.number("dt");
  if (driver.is_dynamic && !(driver.step > 0.0 && (driver.end - driver.start) / driver.step <= limits::steps)) {
    lines.fail(fmt::format("the step must be above zero, and give at most {:g} steps", limits::steps));
  }
}

void read_root(Lines& lines, Driver& driver) {
  lines.heading();
  driver.root.position = read_vector(lines, "GlbPos", 1);
  lines.heading(2);
  Vec3 axes[3];
  for (Vec3& axis : axes) {
    const std::vector<double> row = lines.numbers("direction cosine matrix", 3);
    axis = {row[0], row[1], row[2]};
  }
  driver.root.orientation = quaternion_of({axes[0], axes[1], axes[2]});
  for (int i = 0; i < 3; ++i) {
    if (!(norm(rotate(driver.root.orientation, unit_vector(i)) - axes[i]) < 2e-3))
      lines.fail("the rows are not right-handed unit vectors at right angles; correct them, with four digits or more");
  }
  // Without this flag the blade is set up in the global frame and then turned about the origin, root position and all.
  if (!lines.flag("GlbRotBladeT0")) driver.root.position = rotate(driver.root.orientation, driver.root.position);
  lines.heading();
  driver.spin = read_vector(lines, "RootVel", 4);
  if (!driver.is_dynamic && norm(driver.spin) > 0.0) {
    lines.fail(
        "a static solution has no root velocity; set RootVel to zero, or set DynamicSolve and QuasiStaticInit for the "
        "spinning equilibrium");
  }
}

void read_point_loads(Lines& lines, Driver& driver) {
  if (!parse_number(lines.peek(0))) return;  // The table is optional.
  const int count = lines.whole("NumPointLoads", 0, limits::stations);
  lines.heading(2);
  for (int k = 0; k < count; ++k) {
    const std::vector<double> row = lines.numbers(fmt::format("point load {}", k + 1), 7);
    if (row[0] < 0.0 || row[0] > 1.0) lines.fail("eta must be from 0 to 1");
    driver.point_loads.push_back({row[0], {{row[1], row[2], row[3]}, {row[4], row[5], row[6]}}});
  }
  if (parse_number(lines.peek(0))) {
    lines.line("point loads");
    lines.fail(fmt::format("the table has more rows than NumPointLoads, which is {}; make them agree", count));
  }
}

}  // namespace

Driver read_driver(Lines& lines) {
  Driver driver;
  read_times(lines, driver);
  lines.heading();
  driver.gravity = {lines.number("Gx"), lines.number("Gy"), lines.number("Gz")};
  read_root(lines, driver);
  lines.heading();
  driver.distributed_load = read_load(lines, "DistrLoad");
  driver.tip_load = read_load(lines, "TipLoad");
  read_point_loads(lines, driver);
  lines.heading();
  driver.primary_file = lines.path("InputFile");
  driver.primary_file_at = lines.where();
  lines.heading();
  if (parse_number(lines.peek(0)) && lines.whole("WrVTK", 0, 2) > 0)
    driver.notes.push_back(lines.where().text() + ": VTK files are not written");
  return driver;
}

}  // namespace samara::beamdyn
