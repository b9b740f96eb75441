#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "support/testing.hpp"
#include "support/turbines.hpp"

/// A test that opens a page. It is skipped unless chromium is on the PATH.
#define BROWSER_TEST(name) TEST_CASE((name)*doctest::skip(!has_chromium()))

namespace samara::test {
namespace {

bool has_chromium() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((folder + "/chromium").c_str(), X_OK) == 0) return true;
  }
  return false;
}

/// The results of a command, and their report.
class Report {
public:
  Report(const std::string& command, const std::string& model, const Words& options, int status = 0) {
    check_refusal(samara(command_line(command, folder_.write("model.yaml", model), *this / "", options)), status, {});
  }

  [[nodiscard]] std::string operator/(const std::string& name) const { return folder_ / ("<i>out/" + name); }
  [[nodiscard]] Outcome write() const { return samara({"report", *this / ""}); }

  /// What the browser makes of the page, alone in a folder, without its scripts. `script` then runs in it as a user
  /// would act, and what it gives to say() is added to the page.
  [[nodiscard]] Outcome shown(const std::string& script = "") const {
    check_refusal(write(), 0, {"report.html"});
    const std::string html = read_text(*this / "report.html");
    CHECK(html.find("default-src 'none'") != std::string::npos);
    const Folder alone;
    const std::string acting = R"(<script>
      const all = (selector) => [...document.querySelectorAll(selector)];
      const say = (...values) => make("p", document.body, values.join(" "));
      const type = (field, text) => Object.assign(field, { value: text }).oninput();)" +
                               script + R"(
      say("loaded", performance.getEntriesByType("resource").length, "files");
      all("script").forEach((element) => element.remove());</script></body>)";
    // The browser is kept from the network and from the desktop's services.
    Words command{"env", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "DBUS_SESSION_BUS_ADDRESS=disabled:", "chromium"};
    command.insert(command.end(),
                   {"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
                    "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--enable-logging=stderr", "--user-data-dir=" + alone / "profile", "--dump-dom",
                    "file://" + alone.write("report.html", replaced(html, "</body>", acting))});
    if (geteuid() == 0) command.emplace_back("--no-sandbox");
    Outcome page = execute(command);
    check_refusal(page, 0, {"data-ready=\"true\"", "loaded 0 files"});
    for (const char* fault : {":CONSOLE", "NaN", ">undefined", "<i>"}) CHECK_MESSAGE(!page.says(fault), fault);
    return page;
  }

private:
  Folder folder_;
};

}  // namespace

BROWSER_TEST("the report of a long run keeps its peaks, answers its user, and shows names as text") {
  // z = 0.1 cos(10 t) - 0.1, in more rows than a plot has points.
  const Report report("run", R"(samara: 1
gravity: [0, 0, -10]
bodies: [{name: '</script><b>', position: [0, 0, 0], mass: 1, inertia: [1, 1, 1]}]
springs: [{name: hanger, between: [ground, '</script><b>'], points: [[0, 0, 1], [0, 0, 0]], stiffness: 100}]
analysis: {type: dynamic, step: 0.001, end: 10}
outputs: ['</script><b>']
)",
                      {"--profile"});
  const Outcome page = report.shown(R"(
      const uz = page.series.channels.find((channel) => channel.name.endsWith(".uz"));
      const values = decoded(uz.values, Float32Array);
      say("from", Math.min(...values).toFixed(4), "in few points", values.length <= 4096);
      say("plots", all("#plots figure").length);
      type(all("#filter")[0], ".VZ");
      all(".choices label").filter((label) => !label.hidden).forEach((label) => label.firstChild.click());
      say("then", all("#plots figure").length);
      const canvas = all("#structure canvas")[0];
      const before = canvas.toDataURL();
      type(all("#picture")[0], 15);
      say("moved", canvas.toDataURL() !== before);)");
  check_refusal(
      page, 0,
      {"from -0.2000 in few points true", "plots 3", "then 4", "moved true", "t = 0.3 s", ">&lt;i&gt;out</h1>",
       "<b>&lt;/script&gt;&lt;b&gt;.vz (m/s)</b>", "<td>&lt;/script&gt;&lt;b&gt;.uz</td>", "<h2>Solver history</h2>",
       "<h2>Profile</h2>", "samara::step"});
}

BROWSER_TEST("the report of a static run has its answer") {
  // The axial force stretches the beam by F L / EA.
  const Report report("run", cantilever(2.0, 4, "[1e6, 1e6, 1e6, 50, 50, 80]"),
                      {"loads=[{at: beam.tip, force: [617, 0, 0]}]"});
  check_refusal(report.shown(R"(
      say("answer", all("#statistics tr").find((row) => row.firstChild.textContent === "beam.tip.ux").lastChild.textContent);)"),
                0, {"answer 0.001234<", "<h2>Structure</h2>"});
}

BROWSER_TEST("the report of a turbine has its usual channels, fatigue loads and surfaces") {
  const Report report("run", turbine_model("wind: {speed: 9}"), {"analysis={step: 0.05, end: 2}"});
  check_refusal(report.shown(R"(
      const canvas = all("#structure canvas")[0];
      const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      say("painted", pixels.filter((value, k) => k % 4 === 3 && value === 255).length > 3000);)"),
                0, {"<b>RotSpeed (rpm)</b>", "<b>TwrBsMyt (kN m)</b>", ">del10</th>", "painted true"});
}

BROWSER_TEST("the report of modes has their table and Campbell diagram") {
  const Report report("modes", rotor_on_tower(), {"--rpm", "0:20:3", "--count", "5"});
  check_refusal(report.shown(R"(
      say("modes", all("#modes tbody tr").length);
      window.onload = () => say("drawn", all("#campbell-diagram img")[0].naturalWidth > 0);)"),
                0, {"modes 15", "drawn true", "<td>tower fore-aft 1</td>"});
}

BROWSER_TEST("the report of a batch has a table of its cases, which can be searched and sorted") {
  const Report report("run", tutorial_rotor(), {"analysis.end=0.1", "sweep={beams.0.order: [7, 10, 6]}"});
  check_refusal(report.shown(R"(
      type(all("#cases input")[0], "shaft.mx.m");
      all("#cases th")[1].click();
      say(...all("#cases th, #cases td:first-child").map((cell) => cell.textContent));)"),
                0, {">case beams.0.order status shaft.mx.mean shaft.mx.min shaft.mx.max case3 case1 case2<"});
}

BROWSER_TEST("the report of a batch of modes has a table of its cases") {
  const Report report("modes", cantilever(2.0, 6, "[1e6, 1e6, 1e6, 50, 50, 80]"),
                      {"--count", "1", "sweep={beams.0.order: [6, 7]}"});
  check_refusal(report.shown(), 0, {">mode1.frequency_hz</th>", "<td>case2</td>"});
}

BROWSER_TEST("the report of a run that failed before its first row says why") {
  const Report report("run", tutorial_rotor(), {"analysis.max_iterations=1", "analysis.tolerance=1e-14"}, 3);
  check_refusal(report.shown(), 0, {"class=\"failure\"", "<dd>no_convergence</dd>"});
}

TEST_CASE("VTK files of results without frames are refused with the remedy") {
  const Report report("run", tutorial_rotor(), {"analysis.end=0.01", "analysis.frame_every=none"});
  check_refusal(samara({"report", report / "", "--vtk"}), 2, {"no frames.nc", "frame_every"});
}

TEST_CASE("results that are damaged or missing are named, and give no report") {
  const Report report("run", tutorial_rotor(), {"analysis.end=0.1"});
  check_refusal(samara({"report", report / "none"}), 2, {"none", "summary.json"});
  for (const char* name : {"frames.nc", "series.nc", "series.csv", "summary.json"}) {
    std::filesystem::resize_file(report / name, 3);
    check_refusal(report.write(), 2, {name});
  }
  CHECK(!std::filesystem::exists(report / "report.html"));
}

}  // namespace samara::test
