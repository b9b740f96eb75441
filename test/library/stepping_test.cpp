#include <algorithm>
#include <samara/samara.hpp>

#include "runtime/profile.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

using api::Simulation;

api::Model rotor() { return api::Model::load("tutorials/01-first-rotor/rotor.yaml").set("analysis.end", 0.5); }
api::Model turbine() {
  return api::Model::load("tutorials/10-whole-turbine/turbine.yaml")
      .set("turbine.wind.speed", 14.0)
      .set("analysis.end", 1.0);
}

std::vector<double> values_of(Simulation& simulation) {
  const std::span<const double> values = simulation.channels();
  return {values.begin(), values.end()};
}

/// Two wheels on axles along x.
api::Model wheels(const std::string& axle) {
  return api::Model::parse()
      .add("bodies",
           "{name: wheel, position: [0, 0, 1], mass: 1, inertia: [2, 2, 2], copies: {count: 2, about: [1, 0, 0]}}")
      .add("joints", "{name: axle, type: revolute, between: [ground, wheel], axis: [1, 0, 0], " + axle + "}")
      .set("analysis", "{type: dynamic, step: 0.01, end: 1}")
      .set("outputs", "[axle]");
}

template <class Call>
void check_error(const Call& call, api::Error::Code code, const std::string& part) {
  try {
    call();
    FAIL_CHECK("no error: ", part);
  } catch (const api::Error& error) {
    check_refusal({static_cast<int>(error.code()), error.what()}, static_cast<int>(code), {part});
  }
}

constexpr auto bad_input = api::Error::Code::bad_input;

}  // namespace

TEST_CASE("steps give the rows of a run, to the bit") {
  for (const api::Model& model : {rotor(), turbine()}) {
    const Folder folder;
    api::run(model, folder / "");
    const Series series(folder / "series.csv");
    Simulation simulation(model);
    while (!simulation.is_finished()) simulation.step();
    CHECK(simulation.time() == doctest::Approx(series.at("Time")));
    for (const std::string& name : simulation.channel_names()) CHECK(simulation.channel(name) == series.at(name));
    check_error([&] { simulation.step(); }, bad_input, "analysis.end");
  }
}

TEST_CASE("a step that is taken again forgets the loads that were tried") {
  for (const api::Model& model : {rotor(), turbine()}) {
    Simulation straight(model);
    Simulation iterated(model);
    for (int k = 0; k < 20; ++k) {
      iterated.save();
      iterated.set_load("blade1.tip", {.force = {3e4, -1e4, 0.0}});
      iterated.step();
      iterated.restore();
      CHECK(iterated.time() == straight.time());
      for (Simulation* simulation : {&straight, &iterated}) {
        simulation->set_load("blade1.tip", {.force = {100.0 * k, 0.0, 0.0}});
        simulation->step();
      }
    }
    for (int i = 0; i < 3; ++i)
      CHECK(std::abs(iterated.motion("blade1.tip").position[i] - straight.motion("blade1.tip").position[i]) < 1e-5);
  }
}

TEST_CASE("a turbine goes back one step only, and its controller keeps its joints") {
  Simulation simulation(turbine());
  check_error([&] { simulation.set_joint_effort("bearing", 1.0); }, bad_input, "controller");
  simulation.save();
  simulation.step(2);
  check_error([&] { simulation.restore(); }, bad_input, "cannot go back");
}

TEST_CASE("restore recovers from a step that has failed") {
  Simulation simulation(rotor());
  simulation.step(3);
  simulation.save();
  const api::Motion before = simulation.motion("blade2.tip");
  simulation.set_load("blade2.tip", {.force = {1e30, 0.0, 0.0}});
  check_error([&] { simulation.step(); }, api::Error::Code::no_convergence, "t = ");
  simulation.restore();
  CHECK(simulation.motion("blade2.tip").position == before.position);
  simulation.set_load("blade2.tip", {});
  simulation.step(7);
  Simulation plain(rotor());
  plain.step(10);
  CHECK(simulation.channel("root1.my") == near(plain.channel("root1.my"), 1e-6));
}

TEST_CASE("a load may be added in the middle of a run") {
  for (const api::Model& model : {rotor(), turbine()}) {
    Simulation early(model);
    Simulation late(model);
    early.set_load("blade1@0.77", {});
    for (Simulation* simulation : {&early, &late}) {
      simulation->step(10);
      simulation->set_load("blade1@0.77", {.force = {1e4, 0.0, 0.0}});
      simulation->step(10);
    }
    CHECK(late.motion("blade1.tip").position[0] == near(early.motion("blade1.tip").position[0], 1e-7));
  }
}

TEST_CASE("a checkpoint resumes a coupled run to the bit, and no other") {
  const Folder folder;
  Simulation first(rotor());
  Simulation second(rotor());
  for (Simulation* simulation : {&first, &second}) simulation->set_load("blade1.tip", {.force = {1e3, 0.0, 0.0}});
  first.step(10);
  first.write_checkpoint(folder / "state.nc");
  second.step(2);
  second.read_checkpoint(folder / "state.nc");
  for (Simulation* simulation : {&first, &second}) simulation->step(10);
  CHECK(values_of(first) == values_of(second));
  check_error([&] { Simulation(rotor()).read_checkpoint(folder / "state.nc"); }, bad_input, "the caller's set");
}

TEST_CASE("a checkpoint is of the files as they were read, and its folder is made") {
  const Folder folder;
  const std::string table = "0,1\n1,2\n";
  const api::Model model =
      rotor().set("loads", "[{at: hub, force: [1, 0, 0], factor: '" + folder.write("factor.csv", table) + "'}]");
  Simulation first(model);
  first.step(3);
  folder.write("factor.csv", "0,5\n");
  first.write_checkpoint(folder / "new/state.nc");
  check_error([&] { first.write_checkpoint(folder / "new"); }, bad_input, "name of a file");
  check_error([&] { Simulation(model).read_checkpoint(folder / "new/state.nc"); }, bad_input, "factor.csv has changed");
  folder.write("factor.csv", table);
  Simulation second(model);
  second.read_checkpoint(folder / "new/state.nc");
  CHECK(second.time() == first.time());
}

TEST_CASE("reading a static structure before its first step costs no set-up, and changes no answer") {
  const api::Model model =
      wheels("angle: 0.1")
          .add("bodies", "{name: box, position: [5, 0, 0], mass: 1, inertia: [1, 1, 1]}")
          .add("joints", "{name: rail, type: prismatic, between: [ground, box], axis: [1, 0, 0], stiffness: 4}")
          .set("analysis", "{type: static}");
  Simulation simulation(model);
  const Profiler profiler;
  simulation.set_load("box", {.force = {100.0, 0.0, 0.0}});
  simulation.set_joint_target("axle2", std::array{1.0});
  CHECK(simulation.motion("box").position[0] == 5.0);
  for (const double size : {1.0, 2.0}) {
    simulation.set_load("box", {.force = {4.0 * size, 0.0, 0.0}});
    simulation.set_joint_target("axle2", std::array{0.2 * size});
    simulation.step();
    CHECK(simulation.motion("box").position[0] == near(5.0 + size, 1e-10));
    CHECK(simulation.channel("axle2.angle") == near(0.2 * size, 1e-10));
    const std::vector<Profile::Node> calls = Profiler::profile().nodes;
    CHECK(std::ranges::find(calls, "samara::set_up", &Profile::Node::name)->calls == size);
  }
}

TEST_CASE("one copy of a joint follows targets and speeds, and the other its table") {
  Simulation simulation(wheels("speed: 1"));
  simulation.step(10);
  simulation.save();
  simulation.set_joint_target("axle2", std::array{0.5});
  simulation.step();
  simulation.restore();
  simulation.set_joint_speed("axle2", std::array{-2.0});
  simulation.step(10);
  CHECK(simulation.channel("axle2.angle") == near(0.1 - 0.2, 1e-9));
  simulation.set_joint_target("axle2", std::array{-0.09});
  simulation.step(5);
  CHECK(simulation.channel("axle2.angle") == near(-0.09, 1e-9));
  CHECK(simulation.channel("axle1.angle") == near(0.25, 1e-9));
  check_error([&] { simulation.set_joint_target("axle1", std::array{1.0, 2.0}); }, bad_input, "1 driven");
  check_error([&] { simulation.set_joint_effort("axle1", 1.0); }, bad_input, "free to turn");
  check_error([&] { simulation.set_joint_speed("axel1", std::array{1.0}); }, bad_input, "axle1");
}

TEST_CASE("an effort replaces the model's torque on one copy") {
  Simulation simulation(wheels("torque: 2"));
  simulation.set_joint_effort("axle1", -8.0);
  simulation.step(100);
  CHECK(simulation.channel("axle1.angle") == near(-2.0, 1e-9));
  CHECK(simulation.channel("axle2.angle") == near(0.5, 1e-9));
}

TEST_CASE("wrong calls name their cause, and change nothing") {
  check_error([] { static_cast<void>(api::Model::load("nowhere.yaml")); }, bad_input, "nowhere.yaml");
  check_error([] { Simulation(rotor().set("beams.0.ordre", 3.0)); }, bad_input, "order");
  check_error([] { Simulation(rotor(), {.solver = "fast"}).step(); }, bad_input, "fast");
  check_error([] { Simulation(rotor(), {.petsc = "-snes_rtl 1"}).step(); }, bad_input, "-snes_rtl");
  Simulation simulation(rotor());
  check_error([&] { simulation.restore(); }, bad_input, "save one first");
  check_error([&] { simulation.set_load("blade1@1.5", {}); }, bad_input, "no place");
  check_error([&] { simulation.set_load("hub", {.force = {std::nan(""), 0.0, 0.0}}); }, bad_input, "finite");
  check_error([&] { simulation.set_loads(0, {}); }, bad_input, "no set");
  Simulation plain(rotor());
  for (Simulation* one : {&simulation, &plain}) one->step(5);
  CHECK(simulation.channel("shaft.fx") == near(plain.channel("shaft.fx"), 1e-9));
}

}  // namespace samara::test
