// The options and files of `samara modes`.

#include <fmt/format.h>

#include <fstream>

#include "support/beamdyn_files.hpp"
#include "support/modes.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// The product of a Matrix Market file with a vector.
std::vector<Complex> times(const std::string& file, const std::vector<Complex>& x) {
  std::ifstream stream(file);
  std::string heading;
  std::getline(stream, heading);
  REQUIRE(heading == "%%MatrixMarket matrix coordinate real general");
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t entries = 0;
  stream >> rows >> columns >> entries;
  REQUIRE(columns == x.size());
  std::vector<Complex> y(rows);
  for (double value = 0.0; stream >> rows >> columns >> value; --entries) y.at(rows - 1) += value * x.at(columns - 1);
  CHECK(entries == 0);
  return y;
}

std::vector<Complex> shape_of(const Rows& shapes, int mode, int nodes) {
  std::vector<Complex> shape;
  for (int n = 0; n < nodes; ++n) {
    for (const std::string name : {"ux", "uy", "uz", "rx", "ry", "rz"})
      shape.emplace_back(shapes.at(name, mode * nodes + n), shapes.at(name + "_im", mode * nodes + n));
  }
  return shape;
}

Complex inner(const std::vector<Complex>& a, const std::vector<Complex>& b) {
  Complex sum;
  for (std::size_t k = 0; k < a.size(); ++k) sum += std::conj(a[k]) * b[k];
  return sum;
}

}  // namespace

TEST_CASE("the exported matrices have the model's mass, and its modes") {
  const Modes modes(rotor_on_tower(), {"--matrices", "--count", "4"}, 2);
  const Rows unknowns(modes.folder / "unknowns.csv");
  CHECK(Rows(modes.folder / "constraints.csv").size() == 6 * 6);
  std::vector<Complex> shift(unknowns.size());
  for (int k = 0; k < unknowns.size(); ++k) shift[k] = unknowns.text("component", k) == "uy" ? 1.0 : 0.0;
  double mass = 0.0;
  for (const auto& [path, value] : modes.result.numbers) mass += path.starts_with("/mass_kg") ? value : 0.0;
  CHECK(inner(shift, times(modes.folder / "mass.mtx", shift)).real() == near(mass, 1e-10));

  const Rows shapes(modes.folder / "shapes.csv");
  for (int k = 0; k < 4; ++k) {
    const std::vector<Complex> x = shape_of(shapes, k, unknowns.size() / 6);
    for (const Complex gap : times(modes.folder / "constraints.mtx", x)) CHECK(std::abs(gap) < 1e-9);
    const Complex s = modes.value(k);
    const Complex inertia = s * s * inner(x, times(modes.folder / "mass.mtx", x));
    CHECK(std::abs(inertia + s * inner(x, times(modes.folder / "damping.mtx", x)) +
                   inner(x, times(modes.folder / "stiffness.mtx", x))) < 1e-7 * std::abs(inertia));
  }
}

TEST_CASE("ratios of critical damping become coefficients, and are reported") {
  const Words options{"beams.0.damping={ratios: {flap 1: 0.005, edge 1: 0.012, torsion 1: 0.02}}",
                      "beams.1.damping={ratios: {fore-aft 1: 0.01, side-side 1: 0.02}}"};
  Words alone = options;
  alone.insert(alone.end(), {"--only", "blade2", "--count", "12"});
  const Modes blade(rotor_on_tower(), alone);
  for (const auto& [label, ratio] : {std::pair{"flap 1", 0.005}, {"edge 1", 0.012}, {"torsion 1", 0.02}}) {
    CHECK(blade.ratio(label) == near(ratio, 2e-3));
    CHECK(blade.result.numbers.at(fmt::format("/damping/blade1/modes/{}/achieved", label)) ==
          near(blade.ratio(label), 1e-6));
  }
  // The tower's modes are taken with the rotor on it, though as a rigid body.
  const Modes whole(rotor_on_tower(), options);
  CHECK(whole.ratio("tower fore-aft 1") == near(0.01, 0.1));
  CHECK(whole.ratio("tower side-side 1") == near(0.02, 0.1));

  const Result by_number = run(rotor_on_tower(), {"beams.0.damping={ratios: {1: 0.01, 3: 0.01}}", "analysis.end=0"});
  CHECK(by_number.numbers.at("/damping/blade1/modes/flap 1/achieved") < 0.01);
  CHECK(by_number.numbers.at("/damping/blade1/modes/flap 2/achieved") > 0.01);
  check_refusal(attempt(rotor_on_tower(), {"beams.0.damping={ratios: {flop 1: 0.01}}"}), 2,
                {"damping.ratios.flop 1", "no such mode", "flap 1"});
  check_refusal(attempt(rotor_on_tower(), {"beams.0.damping={ratios: {flap 1: 2}}"}), 2, {"write 1% as 0.01"});
}

TEST_CASE("a ratio that other directions' damping exceeds does not pull them from theirs") {
  // The centre of mass is off the axis, so twisting bends the beam in flap.
  const Modes modes(cantilever(1.0, 10, "[1e6, 1e6, 1e6, 1, 1, 2]",
                               "[[1, 0, 0, 0, 0, -0.03], [0, 1, 0, 0, 0, 0], [0, 0, 1, 0.03, 0, 0], "
                               "[0, 0, 0.03, 0.002, 0, 0], [0, 0, 0, 0, 0.0005, 0], [-0.03, 0, 0, 0, 0, 0.0015]]"),
                    {"beams.0.damping={ratios: {flap 1: 0.01, edge 1: 0.01, torsion 1: 0.001}}"});
  CHECK(modes.ratio("flap 1") == near(0.01, 2e-3));
  CHECK(modes.ratio("edge 1") == near(0.01, 2e-3));
  CHECK(modes.ratio("torsion 1") > 0.001);
}

TEST_CASE("a tower's ratios go by the rotor's axis, whatever its name, its sections' axes and the first mode named") {
  std::string mast = rotor_on_tower();
  while (mast.find("tower") != std::string::npos) mast = replaced(mast, "tower", "mast");
  for (const auto& [model, name] : {std::pair<std::string, std::string>{rotor_on_tower(), "tower"}, {mast, "mast"}}) {
    for (const std::string normal : {"[1, 0, 0]", "[0, 1, 0]"}) {
      const Modes modes(model, {"beams.1.normal=" + normal,
                                "beams.1.damping={ratios: {torsion 1: 0.02, fore-aft 1: 0.01, side-side 1: 0.03}}"});
      CHECK(modes.ratio(name + " fore-aft 1") == near(0.01, 0.1));
      CHECK(modes.ratio(name + " side-side 1") == near(0.03, 0.1));
    }
  }
}

TEST_CASE("a BeamDyn file has modes, and a Campbell diagram about its flapwise axis") {
  const Folder folder;
  const Modes modes(BeamDynFiles().write(folder), {"--rpm", "0:30:2", "--count", "2"});
  CHECK(modes.omega("flap 1") == near(3.516 * std::sqrt(2e6 / 20.0 / 1e4), 5e-3));
  CHECK(modes.omega(2) * modes.omega(2) - modes.omega(0) * modes.omega(0) == near(1.193 * pi * pi, 0.02));
}

TEST_CASE("a sweep gives the modes of each case") {
  const Folder folder;
  const std::string file = folder.write(
      "beam.yaml", cantilever(1.0, 8, "[1e6, 1e6, 1e6, 1, 1, 2]") + "sweep: {beams.0.scale.stiffness: [1, 4]}\n");
  check_refusal(samara({"modes", file, "-o", folder / "out"}), 0, {});
  const Rows index(folder / "out/index.csv");
  CHECK(index.at("mode1.frequency_hz", 1) == near(2.0 * index.at("mode1.frequency_hz", 0), 1e-7));
  CHECK(Rows(folder / "out/case2/modes.csv").at("frequency_hz", 0) == index.at("mode1.frequency_hz", 1));
  CHECK(collect({}, folder / "out").numbers.at("/cases") == 2);
}

TEST_CASE("bad questions about modes are refused") {
  const Folder folder;
  const std::string file = folder.write("beam.yaml", cantilever(1.0, 4, "[1e6, 1e6, 1e6, 1, 1, 2]"));
  const auto ask = [&](const Words& options) { return samara(command_line("modes", file, folder / "out", options)); };
  check_refusal(ask({"--rpm", "0:10"}), 2, {"--rpm", "FROM:TO:POINTS"});
  check_refusal(ask({"--rpm", "10:0:5"}), 2, {"must rise"});
  check_refusal(ask({"--rpm", "0:10:5"}), 2, {"parts that spin"});
  check_refusal(ask({"--count", "0"}), 2, {"--count"});
  check_refusal(ask({"--only", "blade"}), 2, {"no beam 'blade'", "beam"});
  check_refusal(ask({"beams.0.sections.0.mass=[0, 0, 0, 0, 0, 0]"}), 2, {"give mass"});
  check_refusal(ask({"beams.0.damping=10"}), 2, {"less damping"});
  check_refusal(ask({"-eps_nevv", "3"}), 2, {"-eps_nevv"});
}

}  // namespace samara::test
