#include <fmt/format.h>

#include "driver/commands.hpp"
#include "io/results/folder.hpp"
#include "io/results/output_file.hpp"
#include "io/yaml/turbine.hpp"
#include "turbine/controller.hpp"
#include "turbine/operating_law.hpp"

namespace samara {
namespace {

void print_part(const PartSurvey& part) {
  const Mat3& inertia = part.inertia;
  fmt::print("{}\n  mass     {:.7g} kg\n  centre   ({:.6g}, {:.6g}, {:.6g}) m\n", part.name, part.mass, part.centre.x,
             part.centre.y, part.centre.z);
  fmt::print("  inertia  xx {:.6g}  yy {:.6g}  zz {:.6g}  xy {:.6g}  xz {:.6g}  yz {:.6g} kg m^2, about the centre\n",
             inertia.x.x, inertia.y.y, inertia.z.z, inertia.x.y, inertia.x.z, inertia.y.z);
  if (part.length > 0.0)
    fmt::print("  length   {:.6g} m, elements: {}; the axis passes within {:.2g} m of its points\n", part.length,
               part.elements, part.fit_error);
}

void print_survey(const Model& model, const Survey& survey) {
  constexpr std::size_t most_of_a_kind = 10;
  for (const auto& [first, count] :
       {std::pair{std::size_t{0}, model.beams.size()}, {model.beams.size(), model.bodies.size()}}) {
    for (std::size_t k = 0; k < std::min(count, most_of_a_kind); ++k) print_part(survey.parts[first + k]);
    if (count > most_of_a_kind)
      fmt::print("... and {} more; with -o, summary.json has every mass\n", count - most_of_a_kind);
  }
  print_part(survey.total);
  fmt::print("beams: {}, elements: {}, bodies: {}, joints: {}, springs and bushings: {}, loads: {}, unknowns: {}\n",
             model.beams.size(), survey.total.elements, model.bodies.size(), model.joints.size(),
             model.springs.size() + model.bushings.size(), model.point_loads.size() + model.distributed_loads.size(),
             survey.unknowns);
}

void print_turbine(const Model& model) {
  const Turbine& turbine = *model.turbine;
  const OperatingLaw law(model);
  const Vec3& apex = model.rotors[0].apex;
  fmt::print("turbine\n  rotor    {} blades, radius {:.5g} m, apex at ({:.5g}, {:.5g}, {:.5g}) m\n",
             turbine.pitch_joints.size(), law.rotor().radius(), apex.x, apex.y, apex.z);
  fmt::print("  rated    {:g} kW at {:.4g} rpm; tip speed ratio {:.3g}; wind from {:g} to {:g} m/s\n",
             1e-3 * turbine.ratings.power, turbine.ratings.speed / rpm, law.ratings().tip_speed_ratio,
             turbine.ratings.cut_in, turbine.ratings.cut_out);
  fmt::print("  drive    gear ratio {:g}, efficiency {:.4g}; controller {}\n", turbine.gear_ratio,
             1.0 / turbine.losses(), turbine.controller.name);
}

}  // namespace

ExitStatus check_command(const Options& options) {
  const std::unique_ptr<Study> study = load_study(options);
  const Job job = load_job(*study, options);
  agree_on(Communicator::world(), [&] {
    if (Communicator::world().rank() != 0) return;
    for (std::size_t index = 1; index < study->cases(); ++index) static_cast<void>(study->job(index));
    if (job.model.turbine && job.model.turbine->state == Turbine::State::operating)
      static_cast<void>(make_controller(job.model));
    Summary summary = blank_summary(status::ok);
    summary.survey = survey(job.model);
    summary.damping_fits = job.damping_fits;
    if (!options.quiet && study->is_batch()) fmt::print("All {} cases are valid. The first:\n", study->cases());
    if (!options.quiet) print_survey(job.model, summary.survey);
    if (!options.quiet && job.model.turbine) print_turbine(job.model);
    if (options.output.empty()) return;
    const std::filesystem::path folder = make_result_folder(options.output, "");
    if (job.expanded_model)
      write_file(result_path(job, folder, "model.yaml"), yaml::standalone_model(job.expanded_model, options.model));
    write_summary(result_path(job, folder, "summary.json"), summary);
  });
  return done;
}

}  // namespace samara
