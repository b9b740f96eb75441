// The top level of a model file, its analysis and its initial state.

#include <fmt/format.h>

#include "io/limits.hpp"
#include "io/yaml/reader.hpp"
#include "io/yaml/turbine.hpp"

namespace samara::yaml {
namespace {

void read_analysis(const Entry& entry, Job& job) {
  job.has_analysis = static_cast<bool>(entry);
  if (!entry) return;
  entry.allow({"type", "step", "end", "spectral_radius", "tolerance", "mesh_tolerance", "max_iterations",
               "reuse_tangent", "output_every", "frame_every", "checkpoint_every", "count", "rpm"});
  Analysis& analysis = job.model.analysis;
  analysis.type = static_cast<Analysis::Type>(entry["type"].choice({"static", "dynamic", "buckling", "modes"}));
  // Each type accepts the keys of the others, so that --set can switch the type.
  const bool is_dynamic = analysis.type == Analysis::Type::dynamics;
  analysis.end = is_dynamic ? entry["end"].not_negative() : entry["end"].positive(analysis.end);
  analysis.step = is_dynamic ? entry["step"].positive() : entry["step"].positive(1.0);
  if (analysis.end / analysis.step > limits::steps)
    entry["step"].fail(
        fmt::format("that is {:g} steps; the limit is {:g}", analysis.end / analysis.step, limits::steps));
  analysis.spectral_radius = entry["spectral_radius"].fraction(analysis.spectral_radius);
  if (entry["tolerance"]) analysis.tolerance = entry["tolerance"].positive();
  analysis.mesh_tolerance = entry["mesh_tolerance"].positive(analysis.mesh_tolerance);
  analysis.max_iterations = entry["max_iterations"].whole(1, 1000, analysis.max_iterations);
  analysis.reuse_tangent = entry["reuse_tangent"].flag(analysis.reuse_tangent);
  job.steps_per_row = entry["output_every"].whole(1, static_cast<int>(limits::steps), 1);
  if (const Entry every = entry["frame_every"])
    job.steps_per_frame = every.is_word("none") ? 0 : every.whole(1, static_cast<int>(limits::steps));
  if (const Entry every = entry["checkpoint_every"])
    job.checkpoint_interval = every.is_word("none") ? 0.0 : every.positive();
  job.modes.count = entry["count"].whole(1, limits::modes, job.modes.count);
  if (entry["rpm"]) job.modes.speeds = rotor_speeds(entry["rpm"].text(), entry["rpm"].where());
}

void read_statistics(const Entry& entry, Job& job) {
  if (!entry || entry.is_word("none")) return;
  entry.allow({"from", "exponents"});
  StatisticsRequest& request = job.statistics.emplace(StatisticsRequest{entry["from"].number(0.0)});
  if (request.from > job.model.analysis.end && job.model.analysis.end > 0.0)
    entry["from"].fail("that is after the end of the run; give an earlier time");
  if (entry["exponents"]) request.exponents.clear();
  for (const Entry& exponent : entry["exponents"].items()) {
    if (request.exponents.emplace_back(exponent.positive()) > 25.0)
      exponent.fail("give the slope of an S-N curve, up to 25");
  }
}

void read_spin(Reader& reader, const Entry& entry) {
  if (!entry) return;
  entry.allow({"about", "through", "speed", "parts"});
  Model& model = reader.job.model;
  const double speed = entry["speed"].number();
  model.spin = {std::copysign(1.0, speed) * entry["about"].direction(), entry["through"].vector(Vec3{}),
                std::abs(speed)};
  for (Body& body : model.bodies) body.spins = !entry["parts"];
  for (Beam& beam : model.beams) beam.spins = !entry["parts"];
  for (const Entry& name : entry["parts"].items()) {
    const Named& named = reader.part(name, name.text());
    for (int k = named.first; k < named.first + reader.copies_of(named).count; ++k) {
      (named.kind == Named::Kind::body ? model.bodies[k].spins : model.beams[k].spins) = true;
    }
  }
}

}  // namespace

Job read_model(const Tree& given, const std::filesystem::path& file, FileCache& files) {
  Entry top(*given, file.string());
  if (!top.is_map() || !top["samara"]) top.fail("this is not a samara model, which starts with the line 'samara: 1'");
  if (top["samara"].number() != 1.0)
    top["samara"].fail("this release reads format 1; write 'samara: 1', or use a newer release");
  top.allow({"samara", "gravity", "bodies", "beams", "joints", "springs", "bushings", "loads", "initial", "analysis",
             "outputs", "statistics", "turbine", "sweep"});
  Reader reader(file, files);
  std::optional<TurbineReader> turbine;
  if (top["turbine"]) turbine.emplace(reader, given);
  const Tree tree = turbine ? turbine->expanded() : given;
  top = Entry(*tree, file.string());
  const Entry initial = top["initial"];
  initial.allow({"spin", "shape"});

  Model& model = reader.job.model;
  model.gravity = top["gravity"].vector(Vec3{});
  read_analysis(top["analysis"], reader.job);
  model.analysis.start_in_equilibrium = initial["shape"] && initial["shape"].choice({"undeformed", "equilibrium"}) == 1;
  read_bodies(reader, top["bodies"]);
  read_beams(reader, top["beams"],
             norm(model.gravity) > 0.0 || initial["spin"] || model.analysis.type == Analysis::Type::dynamics ||
                 model.analysis.type == Analysis::Type::modes);
  if (model.bodies.empty() && model.beams.empty())
    top["beams"].fail("the model is empty; give at least one beam or body");
  read_joints(reader, top["joints"]);
  read_springs(reader, top["springs"]);
  read_bushings(reader, top["bushings"]);
  read_loads(reader, top["loads"]);
  read_spin(reader, initial["spin"]);
  if (turbine) {
    turbine->attach();
    reader.job.expanded_model = reader.with_absolute_paths(tree);
  }
  read_outputs(reader, top["outputs"]);
  read_statistics(top["statistics"], reader.job);
  return std::move(reader.job);
}

}  // namespace samara::yaml
