// Files as editors and spreadsheets save them. Those of BeamDyn are mostly in beamdyn_test.cpp.

#include <boost/algorithm/string/replace.hpp>

#include "io/study.hpp"
#include "io/wind_files.hpp"
#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const std::string body =
    "samara: 1\n# One body.\nbodies:\n  - {name: a, position: [1, 2, 3]}\nloads: [{at: a, force: [1, 0, 0]}]\n";

/// The message with which `read` refuses its input.
template <class Read>
Outcome refusal(const Read& read) {
  try {
    static_cast<void>(read());
  } catch (const InputError& error) {
    return {2, error.what()};
  }
  return {};
}

Job read_model(const std::string& text, const Words& settings = {}) {
  const Folder folder;
  return Study(folder.write("model.yaml", text), settings).job();
}

Table read_factor(const std::string& table, const std::string& factor = "a.csv") {
  const Folder folder;
  folder.write("a.csv", table);
  return Study(folder.write("model.yaml", body), {"loads.0.factor=" + factor}).job().model.factors.at(0);
}

Words last_case(const std::string& table) {
  const Folder folder;
  const Study study(folder.write("model.yaml", body), {}, folder.write("a.csv", table));
  return study.values(study.cases() - 1);
}

Table read_speed(const std::string& text) {
  const Folder folder;
  Inputs inputs;
  return read_uniform_wind(folder.write("a.wnd", text), {}, inputs)[0];
}

}  // namespace

TEST_CASE("YAML reads the same, and counts the same lines, with any line ends") {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : boost::replace_all_copy(body, "\n", "\r\n")) utf16 += {letter, '\0'};
  for (const std::string& saved : {boost::replace_all_copy(body, "\n", "\r"), replaced(body, ".\n", ".\r"), utf16}) {
    CHECK(read_model(saved).model.bodies.at(0).pose.position.z == 3.0);
    check_refusal(refusal([&] { return read_model(replaced(saved, "3", "x")); }), 2, {"model.yaml:4: bodies.0"});
  }
  const std::string turbine = read_text(small_turbine);
  const Words wind{"turbine.wind.speed=8"};
  const double gear_ratio = read_model(turbine, wind).model.turbine->gear_ratio;
  for (const char* end : {"\r", "\r\n"}) {
    const Job job = read_model("\xEF\xBB\xBF" + boost::replace_all_copy(turbine, "\n", end), wind);
    CHECK(job.model.turbine->gear_ratio == gear_ratio);
  }
}

TEST_CASE("in a list of merges a map's own keys win, and then the earlier map's") {
  const Job job = read_model(
      "samara: 1\nbodies:\n  - &a {name: a, position: [1, 0, 0]}\n  - &b {name: b, position: [2, 0, 0]}\n"
      "  - {<<: [*b, *a], name: c}\n");
  CHECK(job.model.bodies.at(2).name == "c");
  CHECK(job.model.bodies.at(2).pose.position.x == 2.0);
  check_refusal(refusal([] { return read_model(body + "<<: [1]\n"); }), 2, {"model.yaml:6", "merges"});
}

TEST_CASE("what a word processor or Windows puts into YAML is named") {
  const auto refuses = [](const std::string& more, const Words& parts) {
    check_refusal(refusal([&] { return read_model(body + more); }), 2, parts);
  };
  refuses("sweep: \"C:\\Users\\cases.csv\"\n", {"model.yaml:6", "single quotes"});
  refuses("sweep: \"loads\\new.csv\"\n", {"model.yaml:6: sweep", "single quotes"});
  refuses("gravity: [0, 0, \u22129.81]\n", {"model.yaml:6: gravity.2", "typeset minus"});
  refuses("analysis: {type: STATIC}\n", {"model.yaml:6: analysis.type", "Did you mean 'static'"});
}

TEST_CASE("a load table reads the same with the columns and rows that a spreadsheet has besides") {
  for (const char* saved : {
           "0,1.5\n2,2.5\n",
           "\xEF\xBB\xBFsep=;\r\nGusts;\r\nTime (s);gust\r\n(s);(-)\r\n0;1,5\r\n;\r\n2;2,5\r\n\r\n",
           "gust\tt\r1.5D0\t0\r2.5\t2\r",
           "Time,gust,Remarks\n0,1.5,start\n2,2.5,\n",
           "Time,gust,Remarks\n0,1.5,\n2,2.5,checked; run 2\n",
           "Phase,Time,gust,Remarks\ncalm,0,1.5\n\u00FCbel,2,2.5,\"one, and\n\"\"two\"\"\"\n",
           ",Time,,gust\n,0,,1.5\n,2,,2.5\n",
           "Time gust\n0 1.5\n2 2.5 the end, at last\n",
       }) {
    CAPTURE(saved);
    CHECK(read_factor(saved).at(1.0).value == 2.0);
  }
  const std::string logged = "Date,Time,gust,other,Remarks\n2024-01-02,0,1.5,#N/A\n2024-01-02,2,2.5\n";
  CHECK(read_factor(logged, "{file: a.csv, columns: [gust]}").at(1.0).value == 2.0);
}

TEST_CASE("a fault in a load table is never taken for a remark") {
  const auto refuses = [](const std::string& table, const Words& parts, const std::string& factor = "a.csv") {
    check_refusal(refusal([&] { return read_factor(table, factor); }), 2, parts);
  };
  refuses("Time,gust\n0,none\n2,2.5\n", {"a.csv:2: gust", "'none'"});
  refuses("Time,gust,other\n0,#N/A,1\n2,#N/A,1\n", {"a.csv:2: gust", "#N/A"});
  refuses("Time,gust,other\n0,,1\n2,,1\n", {"a.csv:2: gust"});
  refuses("Time,a,b\nstart,1,1\nend,2,2\n", {"a.csv:2: Time"});
  const std::string gust = "{file: a.csv, columns: [gust]}";
  refuses("Time,gust,note\n0,1,calm\n2,2,5,strong\n", {"a.csv:3", "decimal points"}, gust);
  refuses("Time gust other\n0 1 7\n2 7\n", {"a.csv:3"}, gust);
  refuses("Time,gust,gust\n0,1,2\n", {"columns.0", "several"}, gust);
}

TEST_CASE("a table of cases may hold only words, or names with blanks, but no spreadsheet's errors") {
  CHECK(last_case("turbine.wind.file\r\nwind\\gust 8.bts\r\n") == Words{"wind\\gust 8.bts"});
  CHECK(last_case("analysis.type,initial.shape\nstatic,undeformed\n") == Words{"static", "undeformed"});
  check_refusal(refusal([] { return last_case("analysis.end,loads\n1,#REF!\n"); }), 2, {"a.csv:2: loads", "#REF!"});
}

TEST_CASE("a decimal comma in a row of numbers is never taken for a separator") {
  CHECK(read_speed("0;8,5;0;0;0;0;0;0\r\n").at(0.0).value == 8.5);
  CHECK(read_speed("0,8,0,0,0,0.2,0,0\n").at(0.0).value == 8.0);
  check_refusal(refusal([] { return read_speed("0\t8,5\t0\t0\t0\t0\t0\t0\n"); }), 2, {"a.wnd:1", "decimal points"});
  BeamDynFiles files;
  files.blade = replaced(replaced(files.blade, "0.05, 0.05", "0,05 0,05"), "1 damp_type", "2 damp_type");
  check_refusal(files.attempt(), 2, {"blade.dat:12: zeta", "decimal points"});
}

TEST_CASE("a result file that has been through a spreadsheet compares equal") {
  const Folder folder;
  const std::string saved = "\xEF\xBB\xBFRun 7\r\na;TIME;Remarks;b\r\n0,5;0;start;10\r\n2;1;;1,0E+01\r\n";
  check_refusal(samara({"compare", folder.write("l\xC3\xA4uft 1.CSV", saved),
                        folder.write("clean.csv", "Time,a,b\n0,0.5,10\n1,2,10\n")}),
                0, {"0 of 2 channels differ, compared at 2 times"});
}

}  // namespace samara::test
