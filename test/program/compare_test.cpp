#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

Outcome compare(const std::string& result, const std::string& reference, Words options = {},
                const std::string& ending = ".csv") {
  const Folder folder;
  options.insert(options.begin(), {"compare", folder.write("a" + ending, result), folder.write("b.csv", reference)});
  return samara(options);
}

template <class... Values>
std::string bytes(Values... values) {
  std::string all;
  (all.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  return all;
}

const std::string ramp = "Time,a,b\n0,0,10\n1,2,10\n2,4,10\n";

}  // namespace

TEST_CASE("compare allows a part of each channel's largest size") {
  check_refusal(compare(ramp, ramp, {"--rtol", "0", "--atol", "0"}), 0, {"0 of 2 channels differ"});
  const std::string off = replaced(ramp, "0,0,10", "0,0.1,10");
  check_refusal(compare(off, ramp), 1, {"DIFFERS", "1 of 2"});
  CHECK(compare(off, ramp, {"--rtol", "0.024"}).status == 1);
  CHECK(compare(off, ramp, {"--rtol", "0.026"}).status == 0);
  CHECK(compare(off, ramp, {"--atol", "0.11"}).status == 0);
}

TEST_CASE("compare passes over the rounding of large loads, and nothing else") {
  const std::string loads = "Time,root.fx,tip.fx,tip.m1,TipFxr,tip.x\n0,1e6,2e-5,0,0,0\n";
  const auto with = [&](const std::string& cells) { return replaced(loads, "2e-5,0,0,0", cells); };
  CHECK(compare(with("9e-4,9e-4,9e-4,0"), loads).status == 0);
  check_refusal(compare(with("2e-3,2e-3,2e-3,1e-8"), loads), 1, {"4 of 5"});
  check_refusal(compare(with("9e-4,9e-4,9e-4,0"), loads, {"--rtol", "0"}), 1, {"3 of 5"});
}

TEST_CASE("compare interpolates the finer grid, and matches channels by name") {
  const std::string fine = "Time,c,B,a\n0,1,10,0\n0.7,1,10,1.4\n1.3,1,10,2.6\n1.7,1,10,3.4\n2,1,10,4\n";
  check_refusal(compare(fine, ramp), 0, {"at 3 times", "not compared: c"});
  CHECK(compare(ramp, fine).status == 0);
  check_refusal(compare("Time,x\n0,1\n2,1\n", ramp), 1, {"no channel in common"});
}

TEST_CASE("a run that stopped early does not pass") {
  const std::string longer = ramp + "3,6,10\n4,8,10\n";
  check_refusal(compare(ramp, longer), 1, {"different times"});
  CHECK(compare(ramp, longer, {"--overlap"}).status == 0);
  CHECK(compare(ramp, "Time,a\n9,4\n", {"--last"}).status == 0);
}

TEST_CASE("NaN never passes") {
  const std::string bad = replaced(ramp, "1,2,10", "0.5,NaN,10\n1,2,10");
  const Words lax{"--rtol", "1e30", "--atol", "inf"};
  for (const Outcome& outcome : {compare(bad, ramp, lax), compare(ramp, bad, lax), compare(bad, bad, lax)})
    check_refusal(outcome, 1, {"nan", "DIFFERS"});
  CHECK(compare(replaced(bad, "NaN", "inf"), ramp, lax).status == 1);
}

TEST_CASE("compare reads OpenFAST's text and binary files") {
  const Folder folder;
  REQUIRE(samara({"run", BeamDynFiles().write(folder), "-o", folder / "", "--set", "DynamicSolve=T", "--set",
                  "TipLoad(1)=100"})
              .status == 0);
  check_refusal(samara({"compare", folder / "case.out", folder / "series.csv"}), 0, {"0 of 12"});
  CHECK(compare("\nMade on 1 Jan\n\n  Time    a   b\n  (s) (m) (N)\n 0.0 0.0E+00 10\n 1.0 2.0 10\n 2.0 4.0 10\n", ramp,
                {}, ".out")
            .status == 0);

  using Short = std::int16_t;
  const std::string names = bytes(2) + "hi" + "Time      a         b         (s)       (m)       (N)       ";
  const std::string scales = bytes(100.0F, 10.0F, -200.0F, 0.0F);
  const std::string packed = bytes(Short{-200}, Short{100}, Short{0}, Short{100}, Short{200}, Short{100});
  const std::string files[] = {bytes(Short{1}, 2, 3, 50.0, 7.0) + scales + names + bytes(7, 57, 107) + packed,
                               bytes(Short{2}, 2, 3, 0.0, 1.0) + scales + names + packed,
                               bytes(Short{3}, 2, 3, 0.0, 1.0) + names + bytes(0.0, 10.0, 2.0, 10.0, 4.0, 10.0),
                               bytes(Short{4}, Short{10}, 2, 3, 0.0, 1.0) + scales + names + packed};
  for (const std::string& file : files) {
    check_refusal(compare(file, ramp, {}, ".outb"), 0, {"0 of 2"});
    check_refusal(compare(file.substr(0, file.size() - 1), ramp, {}, ".outb"), 2, {"a.outb", "cut short"});
  }
  check_refusal(compare(bytes(Short{3}, 2000000000, 2000000000), ramp, {}, ".outb"), 2, {"cut short"});
}

TEST_CASE("compare names what it cannot read") {
  check_refusal(compare(replaced(ramp, "1,2,10", "1,2"), ramp), 2, {"a.csv:3"});
  check_refusal(compare(replaced(ramp, "1,2,10", "3,2,10"), ramp), 2, {"a.csv:4: Time"});
  check_refusal(compare("", ramp), 2, {"a.csv", "Time"});
  check_refusal(samara({"compare", "one.csv"}), 2, {"two files"});
}

}  // namespace samara::test
