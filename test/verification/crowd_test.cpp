// Spectra in which frequencies crowd or repeat.

#include <fmt/format.h>

#include <algorithm>

#include "support/modes.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Uniform slender beams of random lengths and directions on a hub. Every fifth is as long as the one before.
class Star {
public:
  /// `stiffness` is that against shear and extension, and the rotary inertia falls as it rises.
  Star(unsigned seed, int spokes, double stiffness = 1e7) {
    Random random(seed);
    for (int k = 0; k < spokes; ++k) {
      lengths_.push_back(k % 5 == 4 ? lengths_.back() : random.between(1.0, 1.2));
      const Quat orientation = random.rotation();
      const int order = random.whole(9, 12);
      beams_ += fmt::format(
          "  - {{name: s{0}_, axis: [[0, 0, 0], [{1}, 0, 0]], normal: [0, 0, 1], orientation: {2}, order: {3}, "
          "damping: "
          "DAMPING, sections: [{{stiffness: [{4}, {4}, {4}, 1, 1, 3], mass: [1, 1, 1, {5}, {6}, {6}]}}]}}\n",
          k, text(lengths_.back()), text(orientation), order, stiffness, 0.2 / stiffness, 0.1 / stiffness);
      joints_ += fmt::format("  - {{name: root{0}, type: rigid, between: [hub, s{0}_.root]}}\n", k);
    }
    std::ranges::sort(lengths_, std::greater{});
  }

  /// `rest` goes on with the list of joints.
  [[nodiscard]] std::string model(const std::string& damping, const std::string& rest) const {
    std::string beams = beams_;
    while (beams.find("DAMPING") != std::string::npos) beams = replaced(beams, "DAMPING", damping);
    return "samara: 1\nbodies: [{name: hub, position: [0, 0, 0], mass: 20, inertia: [5, 6, 7]}]\nbeams:\n" + beams +
           "joints:\n" + joints_ + rest;
  }

  /// Euler and Bernoulli's for the beams alone, from the lowest.
  [[nodiscard]] double omega(int rank) const { return 3.5160153 / (lengths_[rank] * lengths_[rank]); }

private:
  std::vector<double> lengths_;
  std::string beams_;
  std::string joints_;
};

const std::string mount = "  - {name: mount, type: rigid, between: [ground, hub]}\n";

/// Of a run with --profile.
bool has_entered(const Modes& modes, const std::string& region) {
  return read_text(modes.folder / "profile.json").find("samara::" + region) != std::string::npos;
}

bool has_used_first_order_form(const Modes& modes) { return has_entered(modes, "eigenpairs"); }

/// By condensation and correction, against MUMPS and the first-order form, which takes over for so many modes.
void check_lowest(const std::string& model, int ranks) {
  const Modes few(model, {"--profile"}, ranks);
  const Modes many(model, {"--profile", "--count", "44", "--solver", "mumps"});
  CHECK(!has_used_first_order_form(few));
  CHECK(!has_entered(few, "factorise_pencil"));
  CHECK(has_used_first_order_form(many));
  REQUIRE(few.size() == 10);
  for (int k = 0; k < 10; ++k) CHECK(std::abs(few.value(k) - many.value(k)) <= 1e-6 * std::abs(many.value(k)));
}

}  // namespace

TEST_CASE("many similar beams on a clamped hub have the frequencies of each alone, and none is missed") {
  struct Row {
    unsigned seed;
    int spokes;
    double damping;
    int ranks;
  };
  for (const Row& row : {Row{1, 25, 0.004, 0}, {2, 70, 0.0, 0}, {3, 70, 0.004, 2}, {4, 70, 0.05, 0}}) {
    INFO(row.seed);
    const Star star(row.seed, row.spokes);
    const Modes modes(star.model(text(row.damping), mount), {"--count", "14", "--profile"}, row.ranks);
    if (row.spokes > 50) CHECK(!has_used_first_order_form(modes));
    REQUIRE(modes.size() == 14);
    for (int k = 0; k < 14; ++k) {
      CHECK(modes.omega(k) == near(star.omega(k), 1e-6));
      CHECK(modes.rows.at("damping_ratio", k) == doctest::Approx(0.5 * row.damping * star.omega(k)).epsilon(1e-7));
      CHECK(modes.rows.text("label", k).ends_with("_ flap 1"));
    }
  }
}

TEST_CASE("a crowd's modes are the same when its beams are coupled, and its damping is not in proportion") {
  const std::string uneven = "[0.001, 0.003, 0.02, 0.004, 0.01, 0.002]";
  SUBCASE("on a free hub") { check_lowest(Star(5, 58, 100.0).model(uneven, ""), 2); }
  SUBCASE("on a damped mount") {
    check_lowest(Star(6, 58, 100.0)
                     .model(uneven,
                            "bushings: [{between: [ground, hub], stiffness: [300, 900, 4000, 500, 2000, 9000], "
                            "damping: [20, 20, 20, 30, 30, 30]}]\n"),
                 0);
  }
}

TEST_CASE("a damper that locks near a beam's root leaves its mode in the crowd") {
  // Without the beam's give, the damper would stop that mode from oscillating. Held there, the beam is 1.25 long.
  const std::string held =
      R"(  - {name: long, axis: [[0, 0, 0], [0.05, 0, 0]], normal: [0, 0, 1], order: 4, sections: &s [{stiffness: [1e7, 1e7, 1e7, 1, 1, 3], mass: [1, 1, 1, 2e-8, 1e-8, 1e-8]}]}
  - {name: outer, axis: [[0.05, 0, 0], [1.3, 0, 0]], normal: [0, 0, 1], order: 10, sections: *s}
joints:
  - {name: foot, type: rigid, between: [hub, long.root]}
  - {name: splice, type: rigid, between: [long.tip, outer.root]}
)";
  const std::string damper =
      "bushings: [{between: [ground, long.tip], stiffness: [0, 0, 0, 0, 0, 0], damping: [1e7, 1e7, 1e7, 1e6, 1e6, "
      "1e6]}]\n";
  const Star star(7, 70);
  const Modes modes(replaced(star.model("0.004", mount + damper), "joints:\n", held));
  CHECK(modes.omega(0) == near(3.5160153 / (1.25 * 1.25), 1e-5));
  for (int k = 1; k < 10; ++k) CHECK(modes.omega(k) == near(star.omega(k - 1), 1e-6));
}

TEST_CASE("equal blades give the first mode once for each, and under that name") {
  const auto modes_of = [](int blades, const std::string& count) {
    return Modes(tutorial_rotor(), {fmt::format("beams.0.copies.count={}", blades), "beams.0.order=4",
                                    "analysis.mesh_tolerance=1", "--count", count});
  };
  const Modes all = modes_of(30, "32");
  for (int k = 1; k < 30; ++k) CHECK(all.omega(k) == near(all.omega(0), 1e-7));
  CHECK(all.omega(30) > 1.2 * all.omega(0));
  const Modes some = modes_of(80, "20");
  for (int k = 0; k < 20; ++k) CHECK(some.rows.text("label", k).ends_with("flap 1"));
}

}  // namespace samara::test
