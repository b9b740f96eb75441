#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const Words swinging{"DynamicSolve=True", "TipLoad(1)=3000", "Gy=-9.81", "RootVel(4)=2"};

BeamDynFiles edited(std::string BeamDynFiles::*file, const std::string& from, const std::string& to, int release = 5) {
  BeamDynFiles files(release);
  files.*file = replaced(files.*file, from, to);
  return files;
}

}  // namespace

TEST_CASE("a BeamDyn blade has BeamDyn's axes and signs") {
  const Series s = BeamDynFiles().attempt({"TipLoad(1)=0.1", "TipLoad(2)=0.2", "TipLoad(6)=0.3"}).series;
  CHECK(1e6 * s.at("TipTDxr") == doctest::Approx(0.1e6 * (1000.0 / 6e6 + 10.0 / 4e7)));
  CHECK(1e6 * s.at("TipTDyr") == doctest::Approx(0.2e6 * (1000.0 / 24e6 + 10.0 / 5e7)));
  CHECK(1e6 * s.at("TipRDzr") == doctest::Approx(3.0).epsilon(1e-4));
  CHECK(norm(s.vector("RootF", -1, "r") - Vec3{0.1, 0.2, 0.0}) < 1e-5);
  CHECK(norm(s.vector("RootM", -1, "r") - Vec3{-2.0, 1.0, 0.3}) < 1e-4);
}

TEST_CASE("tension stiffens a BeamDyn blade in torsion") {
  // GJ + (EI + EI) x strain = 1e6 + 1e7 x 0.01.
  CHECK(1e3 * BeamDynFiles().attempt({"TipLoad(3)=1e7", "TipLoad(6)=110"}).series.at("TipRDzr") ==
        doctest::Approx(1.0));
}

TEST_CASE("the layouts of OpenFAST 3, 4 and 5 give the same result, also for a spinning blade of two members") {
  const Series five = BeamDynFiles(5).attempt(swinging).series;
  CHECK(five.rows() == 101);
  for (const int release : {3, 4})
    CHECK(BeamDynFiles(release).attempt(swinging).series.distance(five, "TipTD", "r") == 0.0);
  // The centrifugal force is m w^2 L^2 / 2.
  const Series steady = BeamDynFiles().attempt({"DynamicSolve=True", "QuasiStaticInit=True", "RootVel(4)=2"}).series;
  for (const int row : {0, -1}) CHECK(steady.at("RootFzr", row) == doctest::Approx(4000.0).epsilon(1e-3));
}

TEST_CASE("without numerical damping, the root loads of a spinning blade stay steady") {
  const Series s = BeamDynFiles()
                       .attempt({"DynamicSolve=True", "QuasiStaticInit=True", "RootVel(4)=2", "GlbPos(3)=5", "rhoinf=1",
                                 "t_final=60"})
                       .series;
  for (const int row : {-2, -1}) CHECK(s.at("RootFzr", row) == doctest::Approx(8000.0).epsilon(5e-3));
}

TEST_CASE("a BeamDyn blade is the same in a samara model") {
  const Folder folder;
  const Series driver =
      run_file(BeamDynFiles().write(folder), {"DynamicSolve=True", "TipLoad(1)=3000", "Gy=-9.81"}).series;
  const Series model = run_file(folder.write("model.yaml", R"(samara: 1
gravity: [0, -9.81, 0]
beams: [{name: b, beamdyn: primary.dat}]
joints: [{name: j, type: rigid, between: [ground, b.root]}]
loads: [{at: b.tip, force: [0, 0, -3000]}]
analysis: {type: dynamic, step: 0.01, end: 1, spectral_radius: 0}
)"))
                           .series;
  CHECK(norm(model.vector("b.tip.u") - Vec3{driver.at("TipTDzr"), driver.at("TipTDyr"), -driver.at("TipTDxr")}) < 1e-8);
}

TEST_CASE("settings that change the result are honoured or refused by name") {
  const BeamDynFiles files;
  const Series fine = files.attempt(with(swinging, {"dt=0.0025"})).series;
  const Series substeps = files.attempt(with(swinging, {"DTBeam=0.0025"})).series;
  CHECK(substeps.rows() == 101);
  CHECK(substeps.at("TipTDxr") == fine.at("TipTDxr"));
  const Series later = files.attempt(with(swinging, {"dt=0.0025", "t_initial=3", "t_final=4"})).series;
  CHECK(later.at("Time", 0) == 3.0);
  CHECK(later.at("TipTDyr") == doctest::Approx(fine.at("TipTDyr")).epsilon(1e-7));
  for (const char* change : {"damp_type=0", "damp_type=2", "rhoinf=0.9", "QuasiStaticInit=True"}) {
    CHECK(files.attempt(with(swinging, {"dt=0.0025", change})).series.distance(fine, "TipTD", "r") > 1e-5);
  }
  check_refusal(files.attempt(with(swinging, {"DTBeam=0.003"})), 2, {"DTBeam"});
  check_refusal(files.attempt({"RootVel(4)=1"}), 2, {"RootVel", "static"});
  check_refusal(files.attempt({"quadrature=2"}), 2, {"primary.dat:20: member_total"});
  check_refusal(files.attempt({"analysis.tolerance=-1e-6"}), 2, {"analysis.tolerance", "above zero"});
  check_refusal(files.attempt({"nothing=1"}), 2, {"nothing"});
  check_refusal(BeamDynFiles(4).attempt({"UsePitchAct=True"}), 2, {"UsePitchAct"});
  check_refusal(BeamDynFiles(4).attempt({"damp_type=2"}), 2, {"damp_type", "n_modes"});
}

TEST_CASE("a point load goes to the nearest node with the moment of its offset") {
  BeamDynFiles files = edited(&BeamDynFiles::driver, "(N-m)\n---", "(N-m)\n0.47 1 0 0 0 0 0\n0 0 5 0 0 0 0\n---");
  const Series s = files.attempt({"NumPointLoads=2"}).series;
  CHECK(s.at("RootMyr") == doctest::Approx(4.7));
  CHECK(s.at("RootFyr") == doctest::Approx(5.0));
  // A force at 5 m with a moment of -0.3 N m, against 2e6 N m^2 and 4e7 N.
  CHECK(2e6 * s.at("TipTDxr") == doctest::Approx(25.0 * 25.0 / 6.0 - 0.3 * 37.5 + 0.25));
  check_refusal(files.attempt(), 2, {"NumPointLoads"});
}

TEST_CASE("channels at chosen nodes and at all nodes have BeamDyn's names") {
  BeamDynFiles files = edited(&BeamDynFiles::primary, "END\n",
                              "\"N1Myl; -N1Fxl N2TDxr, N3Fxl, Nonsense, RootAppliedMyr\"\nEND\n=== nodes ===\n\"All\" "
                              "BldNd_BlOutNd\nOutList\n\"TDxr\"\nMyr\nEND\n");
  const Result result = files.attempt({"DistrLoad(1)=0.2"});
  check_refusal(result, 0, {"'N3Fxl' is left out", "'Nonsense' is left out"});
  const Series& s = result.series;
  CHECK(s.at("N1Myl") == doctest::Approx(2.5));
  CHECK(s.at("'-N1Fxl") == doctest::Approx(-1.0));
  CHECK(s.at("RootAppliedMyr") == doctest::Approx(10.0));
  CHECK(s.at("N2TDxr") == s.at("TipTDxr"));
  CHECK(s.at("N010_TDxr") == s.at("TipTDxr"));
  CHECK(s.at("N005_Myr") == doctest::Approx(2.5));
}

TEST_CASE("the channels of a stiff, spinning blade are in the global, the root's and the section's axes") {
  // The root's x is the global y, its y the global -x, and the sections are twisted by 30 degrees about -z.
  BeamDynFiles files = edited(&BeamDynFiles::driver, "1 0 0\n0 1 0\n", "0 1 0\n-1 0 0\n");
  for (const std::string z : {"0", "2.5", "5", "7.5", "10"})
    files.primary = replaced(files.primary, "\n0 0 " + z + " 0\n", "\n0 0 " + z + " 30\n");
  for (const char* power : {"E+06", "E+07", "E+09"}) boost::replace_all(files.blade, power, "E+12");
  std::string names = "END\n=== nodes ===\nAll\nOutList\n";
  for (const char* pattern : {"Abs?g", "Abs?r", "TV?g", "TV?r", "TV?l", "RV?l", "TA?l", "DF?l", "F?l", "V?b"}) {
    for (const char* axis : {"x", "y", "z"}) names += replaced(pattern, "?", axis) + "\n";
  }
  files.primary = replaced(files.primary, "END\n", "mTipTVzg _TipRVxg\n" + names);
  const Series s = files
                       .attempt({"DynamicSolve=True", "QuasiStaticInit=True", "RootVel(4)=2", "GlbPos(3)=1",
                                 "DistrLoad(1)=7", "t_final=0.2", "dt=0.002"})
                       .series;
  const auto to_section = [](const Vec3& in_root) { return rotate(rotation_exp(Vec3{0.0, 0.0, pi / 6.0}), in_root); };
  const auto check = [&](const std::string& stem, const std::string& frame, const Vec3& expected) {
    CAPTURE(stem + frame);
    CHECK(norm(s.vector("N005_" + stem, -1, frame) - expected) < 1e-3 * norm(expected));
  };
  // The fifth node is 6 m from the axis, and has turned by 0.4 about the global x.
  const Vec3 outward{0.0, -std::sin(0.4), std::cos(0.4)};
  check("Abs", "g", 6.0 * outward);
  check("Abs", "r", {0.0, 0.0, 5.0});
  check("TV", "g", 12.0 * cross(unit_vector(0), outward));
  check("TV", "r", {-12.0, 0.0, 0.0});
  check("V", "b", {-12.0, 0.0, 0.0});
  check("TV", "l", to_section({-12.0, 0.0, 0.0}));
  check("RV", "l", to_section({0.0, -360.0 / pi, 0.0}));
  check("TA", "l", {0.0, 0.0, -24.0});
  check("DF", "l", to_section({0.0, -7.0, 0.0}));
  check("F", "l", to_section({0.0, -35.0, 20.0 * 4.0 * (11.0 * 11.0 - 6.0 * 6.0) / 2.0}));
  CHECK(s.at("mTipTVzg") == near(22.0 * std::sin(0.4), 1e-3));
  CHECK(s.at("_TipRVxg") == near(-360.0 / pi, 1e-3));
}

TEST_CASE("the OpenFAST text file has names on line 7, units on line 8, and the rows of series.csv") {
  const Folder folder;
  const Result result =
      collect(samara({"run", BeamDynFiles().write(folder), "-o", folder / "", "--set", "TipLoad(1)=100"}), folder / "");
  const std::string out = read_text(folder / "case.out");
  CHECK(std::ranges::count(out.substr(0, out.find("Time\tTipTDxr\t")), '\n') == 6);
  CHECK(out.find("RootMzr\n(s)\t(m)\t(m)\t(m)\t(-)") != std::string::npos);
  CHECK(Series(folder / "case.out").distance(result.series, "TipTD", "r") < 1e-9);
}

TEST_CASE("BeamDyn files read the same however they were saved") {
  const Series clean = BeamDynFiles().attempt(swinging).series;
  const std::pair<const char*, const char*> changes[] = {
      {"\n", "\r\n"},       {" ", "\t"},    {"E+0", "D+0"}, {"\"DEFAULT\"", "default"},
      {"False", ".FALSE."}, {"\n", "  \n"}, {"\n\n", "\n"}, {"\n\n", "\n\n\n"}};
  for (const auto& change : changes) {
    CAPTURE(change.second);
    BeamDynFiles files;
    for (std::string* file : {&files.driver, &files.primary, &files.blade})
      *file = "\xEF\xBB\xBF" + boost::replace_all_copy(*file, change.first, change.second) + "\n\n";
    CHECK(files.attempt(swinging).series.distance(clean, "TipTD", "r") == 0.0);
  }
  const Folder folder;
  const BeamDynFiles files = edited(&BeamDynFiles::primary, "blade.dat", "my bl\xC3\xA4tter\\one blade.dat");
  folder.write("my bl\xC3\xA4tter/one blade.dat", files.blade);
  CHECK(run_file(files.write(folder), swinging).series.distance(clean, "TipTD", "r") == 0.0);
}

TEST_CASE("faults in BeamDyn files are named by file, line and key") {
  check_refusal(edited(&BeamDynFiles::blade, "5.0E+07", "NaN").attempt(), 2,
                {"blade.dat:16: stiffness of station 1", "finite"});
  check_refusal(edited(&BeamDynFiles::blade, "5.0E+07", "-5.0E+07").attempt(), 2,
                {"blade.dat:15: stiffness of station 1", "positive definite", "entry 2"});
  check_refusal(edited(&BeamDynFiles::blade, "2 station_total", "3 station_total").attempt(), 2,
                {"blade.dat", "station 3", "ends"});
  check_refusal(edited(&BeamDynFiles::primary, "blade.dat", "gone.dat").attempt(), 2,
                {"primary.dat:34: BldFile", "gone.dat"});
  check_refusal(edited(&BeamDynFiles::primary, "5 kp_total", "6 kp_total").attempt(), 2, {"primary.dat:21: kp_total"});
  check_refusal(edited(&BeamDynFiles::primary, "0 0 7.5", "0 0 4.5").attempt(), 2,
                {"primary.dat:29: key point 4", "rise"});
  check_refusal(edited(&BeamDynFiles::driver, "0.01 dt", "0,01 dt").attempt(), 2, {"case.inp:7: dt", "decimal point"});
  check_refusal(edited(&BeamDynFiles::driver, "0 1 0\n", "0 -1 0\n").attempt(), 2,
                {"case.inp:20: direction cosine", "right-handed"});
}

}  // namespace samara::test
