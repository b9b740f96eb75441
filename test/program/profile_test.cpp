#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/testing.hpp"

namespace samara::test {
namespace {

using nlohmann::json;

json profile_of(const Folder& folder, const std::string& model, Words options, int ranks = 0) {
  options.insert(options.begin(), {"run", folder.write("model.yaml", model), "-o", folder / "", "--profile"});
  check_refusal(samara(options, ranks), 0, {"Top-down", "Bottom-up", "Kernels", "Copies", "high-water"});
  return json::parse(read_text(folder / "profile.json"));
}

/// The sum of one field over a whole tree.
double sum_of(const json& tree, const std::string& field) {
  double sum = 0.0;
  for (std::vector<const json*> open{&tree}; !open.empty();) {
    const json& node = *open.back();
    open.pop_back();
    sum += node[field].get<double>();
    for (const json& child : node["children"]) open.push_back(&child);
  }
  return sum;
}

}  // namespace

TEST_CASE("after the first step there is no allocation of a View, and no symbolic factorisation") {
  const std::string rotor = replaced(free_rotor(), "count: 3", "count: 20");
  for (const std::string& model : {rotor, random_model(1)}) {
    for (const char* solver : {"condensed", "mumps", "gmres"}) {
      const Folder folder;
      const json one = profile_of(folder, model, {"--solver", solver, "--set", "analysis.end=1e-4"});
      const json many = profile_of(
          folder, model, {"--solver", solver, "--set", "analysis.end=0.2", "--set", "analysis.reuse_tangent=false"});
      CHECK(sum_of(one["top_down"], "allocations") > 20);
      CHECK(sum_of(many["top_down"], "allocations") == sum_of(one["top_down"], "allocations"));
      CHECK(many["flat"]["PCSetUp"]["calls"] > 20);
      int symbolic = 0;
      for (const char* name : {"samara::condensed::symbolic", "MatLUFactorSym", "MatILUFactorSym"}) {
        if (!many["flat"].contains(name)) continue;
        CHECK(many["flat"][name]["calls"] == one["flat"][name]["calls"]);
        ++symbolic;
      }
      CHECK(symbolic > 0);
    }
  }
}

TEST_CASE("a profile accounts for time, calls and memory on all ranks") {
  const Folder folder;
  const json profile =
      profile_of(folder, tutorial_rotor(), {"--set", "analysis.end=0.5", "--profile-threshold", "0", "-log_view"}, 2);
  const Result result = collect({}, folder / "");
  const json& flat = profile["flat"];
  CHECK(flat["samara::step"]["calls"] == 2 * 50);
  CHECK(flat["samara::condensed::numeric"]["calls"] == 2 * result.numbers.at("/factorizations"));
  CHECK(flat["samara::condensed::solve"]["calls"] == 2 * result.numbers.at("/newton_iterations"));
  const json& kernel = flat["samara::beam::residual"];
  CHECK((kernel["min"] <= kernel["mean"] && kernel["mean"] <= kernel["max"]));
  double own = 0.0;
  double whole = 0.0;
  for (const json& part : profile["bottom_up"]["children"]) own += part["seconds"].get<double>();
  for (const json& part : profile["top_down"]["children"]) whole += part["seconds"].get<double>();
  CHECK(own == doctest::Approx(whole).epsilon(1e-9));

  // Every kernel and View says whose it is. The two ranks hold 3 blades of 54 unknowns, and the joints.
  double buffer = 0.0;
  for (const json& rank : profile["memory"]) {
    for (const json& space : rank["spaces"]) {
      for (const auto& view : space["allocations"].items())
        CHECK_MESSAGE((view.key().starts_with("samara::") || view.key().starts_with("Kokkos::")), view.key());
      buffer += space["allocations"].value("samara::tangent::buffer", 0.0);
    }
  }
  CHECK(buffer == 8.0 * (3 * 54 * 54 + 3 * 18 * 18 + 12 * 12 + 6 * 6));
  for (const auto& part : flat.items())
    CHECK_MESSAGE(
        (part.value()["kind"] != "kernel" || part.key().starts_with("samara::") || part.key().starts_with("Kokkos::")),
        part.key());

  CHECK(read_text(folder / "profile.dot").find("samara::joint::residual") != std::string::npos);
  CHECK(read_text(folder / "profile.dot").find("n0 -> n1") != std::string::npos);
  const json events = json::parse(read_text(folder / "trace.json"))["traceEvents"];
  CHECK(std::count_if(events.begin(), events.end(),
                      [](const json& event) { return event["name"] == "samara::step" && event["pid"] == 1; }) == 50);
}

TEST_CASE("a profile replaces no input, and says so before the run") {
  const Folder folder;
  const std::string model = folder.write("trace.json", tutorial_rotor());
  check_refusal(samara({"run", model, "-o", folder / "", "--profile"}), 2, {"trace.json", "replace this input"});
  CHECK(collect({}, folder / "").series.rows() == 0);
}

TEST_CASE("a profile's graph leaves out the parts below the threshold") {
  const Folder folder;
  profile_of(folder, tutorial_rotor(), {"--set", "analysis.end=0.05", "--profile-threshold", "100"});
  CHECK(read_text(folder / "profile.dot").find("->") == std::string::npos);
}

}  // namespace samara::test
