// The IEA 15 MW rotor, beside Kynema.

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "benchmarks/measure.hpp"
#include "support/models.hpp"

namespace samara::test {
namespace {

/// The machine's speed in the unit that Kynema's times are known in, from the program that lies beside the cases.
/// Without it, that of the machine where they were measured.
double yardstick_ms() {
  constexpr double of_reference_machine = 35.3;
  const Folder folder;
  if (execute(
          {"cc", "-O2", case_path("../yardstick.c"), "-I/usr/include/suitesparse", "-lklu", "-o", folder / "yardstick"})
          .status == 0)
    return std::stod(execute({folder / "yardstick"}).output);
  fmt::print("  The yardstick cannot be built, so Kynema's times are those of another machine.\n");
  return of_reference_machine;
}

/// Each blade has its own sections in memory, and its own motion.
Timing time_unlike_blades(int count) {
  Random random(1);
  const std::string file = std::filesystem::absolute(case_path("models/iea15-blade/IEA-15-240-RWT_BeamDyn.dat"));
  std::string beams = "samara: 1\ngravity: [-9.81, 0, 0]\nbodies: [{name: hub, position: [0, 0, 0]}]\nbeams:\n";
  std::string joints =
      "joints:\n  - {name: shaft, type: revolute, between: [ground, hub], axis: [0, 0, 1], speed: -0.79063415025}\n";
  for (int k = 0; k < count; ++k) {
    const Quat turn = rotation_exp(Vec3{0.0, 0.0, random.between(0.0, 6.28)});
    beams += fmt::format(
        "  - {{name: b{}, beamdyn: '{}', damping: none, root: {}, orientation: {}, scale: {{stiffness: {}, mass: "
        "{}}}}}\n",
        k, file, text(rotate(turn, Vec3{3.97, 0.0, 0.0})), text(turn), random.between(0.8, 1.2),
        random.between(0.8, 1.2));
    joints += fmt::format("  - {{name: j{0}, type: rigid, between: [hub, b{0}.root]}}\n", k);
  }
  const std::string rest =
      "initial: {spin: {about: [0, 0, 1], speed: -0.79063415025}}\nanalysis: {type: dynamic, step: 0.01, end: 1.01, "
      "spectral_radius: 0}\noutputs: [b0.tip, hub]\n";
  return timed([&] { return run(beams + joints + rest); });
}

void benchmark_cpu() {
  print_heading("Rotor on one core");
  const double unit = yardstick_ms();
  print_row("yardstick", unit, "ms");
  const auto against_kynema = [&](const std::string& what, const Timing& timing, double yardsticks, double target) {
    print_row(what + ": step", timing.step_ms, "ms");
    print_row(what + ": times faster than Kynema", yardsticks * unit / timing.step_ms, "x", target, true);
  };
  const Timing middle = time_rotor(300);
  against_kynema("3 blades", time_rotor(3), 0.068, 10.0);
  against_kynema("300 blades", middle, 7.05, 10.0);
  against_kynema("3 unlike blades", time_unlike_blades(3), 0.068, 10.0);
  against_kynema("300 unlike blades", time_unlike_blades(300), 7.05, 10.0);
  against_kynema("300 blades with MUMPS", time_rotor(300, {"--solver", "mumps"}), 7.05, 2.0);
  print_row("300 blades: free hub over driven", time_rotor(300, {}, 0, "rotor-free.yaml").step_ms / middle.step_ms, "x",
            1.1);
  const Timing large = time_rotor(3000);
  print_row("3000 blades: step", large.step_ms, "ms");
  print_row("3000 blades over 300", large.step_ms / middle.step_ms, "x", 11.0);
  print_row("3000 blades: free hub over driven", time_rotor(3000, {}, 0, "rotor-free.yaml").step_ms / large.step_ms,
            "x", 1.1);
  print_row("memory for each further blade", (large.memory_mb - middle.memory_mb) / 2700.0, "MB", 0.115);
  print_row("300 blades: set-up", middle.setup_s, "s", 0.11 * unit / 35.3);
  for (const char* solver : {"klu", "superlu_dist", "gmres"})
    print_row(fmt::format("300 blades with {}: step", solver), time_rotor(300, {"--solver", solver}).step_ms, "ms");
}

void print_device_use(int blades, double limit_mb) {
  const Folder folder;
  samara({"run", case_path("models/rotor.yaml"), "--set", fmt::format("beams.0.copies.count={}", blades), "--profile",
          "-o", folder / ""});
  const nlohmann::json profile = nlohmann::json::parse(read_text(folder / "profile.json"));
  double allocated = 0.0;
  for (const nlohmann::json& space : profile["memory"][0]["spaces"])
    allocated += space["high_water_bytes"].get<double>();
  double launches = 0.0;
  double bytes = 0.0;
  for (std::vector<const nlohmann::json*> open{&profile["top_down"]}; !open.empty();) {
    const nlohmann::json& node = *open.back();
    open.pop_back();
    launches += node["kind"] == "kernel" ? node["calls"].get<double>() : 0.0;
    bytes += node["bytes"].get<double>();
    for (const nlohmann::json& child : node["children"]) {
      if (node["name"] != "samara" || child["name"] == "samara::step" || child["name"] == "samara::sensors")
        open.push_back(&child);
    }
  }
  const double steps = profile["flat"]["samara::step"]["calls"];
  print_row(fmt::format("{} blades: allocated", blades), 1e-6 * allocated, "MB", limit_mb);
  print_row(fmt::format("{} blades: launches in a step", blades), launches / steps, "");
  print_row(fmt::format("{} blades: copied between host and device in a step", blades), 1e-3 * bytes / steps, "kB");
}

void benchmark_gpu() {
  print_heading("Rotor on a GPU; the targets are for an H100");
  for (const int blades : {3, 30, 100})
    print_row(fmt::format("{} blades: step", blades), time_rotor(blades).step_ms, "ms");
  print_row("300 blades: step", time_rotor(300).step_ms, "ms", 1.0);
  print_row("300 blades, free hub: step", time_rotor(300, {}, 0, "rotor-free.yaml").step_ms, "ms", 1.0);
  print_row("3000 blades: step", time_rotor(3000).step_ms, "ms", 6.0);
  print_row("30000 blades: step", time_rotor(30000).step_ms, "ms");
  print_device_use(300, 40.0);
  print_device_use(3000, 400.0);
}

}  // namespace

void benchmark_rotor() { uses_gpu() ? benchmark_gpu() : benchmark_cpu(); }

}  // namespace samara::test
