#include "io/results/modal_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/results/folder.hpp"
#include "io/results/output_file.hpp"
#include "io/results/plot.hpp"
#include "io/text/csv.hpp"
#include "model/mesh.hpp"

namespace samara {
namespace {

bool is_sweep(const ModalResults& results) { return results.campbell.sets().size() > 1; }

/// So that 0.3 rpm reads 0.3 after its way through rad/s.
std::string rpm_text(double speed) { return fmt::format("{:.12g}", speed / rpm); }

std::string modes_table(const ModalResults& results, bool has_speeds) {
  std::string text = results.is_buckling
                         ? "mode,load_factor,label\n"
                         : fmt::format("mode,frequency_hz,damping_ratio,label,{}damped_frequency_hz,growth_per_s\n",
                                       has_speeds ? "rpm,branch," : "");
  for (const ModeSet& set : results.campbell.sets()) {
    for (std::size_t k = 0; k < set.modes.size(); ++k) {
      const Mode& mode = set.modes[k];
      text += results.is_buckling
                  ? fmt::format("{},{},{}\n", k + 1, mode.value.real(), csv_cell(mode.label))
                  : fmt::format("{},{},{},{},{}{},{}\n", k + 1, mode.frequency(), mode.damping_ratio() + 0.0,
                                csv_cell(mode.label),
                                has_speeds ? fmt::format("{},{},", rpm_text(set.speed), mode.branch) : "",
                                mode.value.imag() / (2.0 * std::numbers::pi) + 0.0, mode.value.real() + 0.0);
    }
  }
  return text;
}

/// "part,station,x,y,z" for each node, in the steady state.
std::vector<std::string> node_cells(const Model& model, const ModeSet& set) {
  std::vector<std::string> cells;
  for (const Place& place : Mesh(model).node_places()) {
    const Vec3 at = reference_pose(model, place).position + set.state[cells.size()].displacement;
    cells.push_back(fmt::format("{},{:.9g},{:.9g},{:.9g},{:.9g}", csv_cell(part_at(model, place).name), place.station,
                                at.x, at.y, at.z));
  }
  return cells;
}

void write_shapes(const ModeSet& set, const std::vector<std::string>& nodes, OutputFile file) {
  file.write("mode,part,station,x,y,z,ux,uy,uz,rx,ry,rz,ux_im,uy_im,uz_im,rx_im,ry_im,rz_im\n");
  for (std::size_t k = 0; k < set.modes.size(); ++k) {
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      std::array<double, 12> values{};
      for (int i = 0; i < 6; ++i) {
        values[i] = set.modes[k].shape[n][i].real() + 0.0;
        values[6 + i] = set.modes[k].shape[n][i].imag() + 0.0;
      }
      file.write(fmt::format("{},{},{}\n", k + 1, nodes[n], fmt::join(values, ",")));
    }
  }
  file.flush();
}

std::string campbell_table(const Campbell& campbell) {
  const std::vector<Campbell::Branch> branches = campbell.branches();
  const auto cell = [](double value) { return std::isnan(value) ? "," : fmt::format(",{}", value + 0.0); };
  std::string text = "rpm";
  for (const char* quantity : {"frequency_hz", "damping_ratio"}) {
    for (std::size_t b = 0; b < branches.size(); ++b)
      text += "," + csv_cell(fmt::format("{} {}: {}", quantity, b + 1, branches[b].label));
  }
  for (std::size_t s = 0; s < campbell.sets().size(); ++s) {
    text += "\n" + rpm_text(campbell.sets()[s].speed);
    for (const Campbell::Branch& branch : branches) text += cell(branch.frequencies[s]);
    for (const Campbell::Branch& branch : branches) text += cell(branch.damping_ratios[s]);
  }
  return text + "\n";
}

std::string crossings_table(const ModalResults& results) {
  std::string text = "rpm,per_revolution,frequency_hz,branch,label\n";
  for (const auto& [branch, harmonic, speed, frequency, label] : results.campbell.crossings(results.harmonics))
    text += fmt::format("{},{},{},{},{}\n", rpm_text(speed), harmonic, frequency, branch, csv_cell(label));
  return text;
}

Plot campbell_plot(const ModalResults& results) {
  const Campbell& campbell = results.campbell;
  Plot plot{campbell.sets().back().is_in_fixed_frame ? "Campbell diagram, as the support sees it"
                                                     : "Campbell diagram, in axes that spin",
            "Rotor speed (rpm)", "Frequency (Hz)"};
  std::vector<double> speeds;
  for (const ModeSet& set : campbell.sets()) speeds.push_back(set.speed / rpm);
  for (const Campbell::Branch& branch : campbell.branches())
    plot.lines.push_back({branch.label, speeds, branch.frequencies});
  for (const auto& [branch, harmonic, speed, frequency, label] : campbell.crossings(results.harmonics))
    plot.marks.push_back(
        {speed / rpm, frequency, fmt::format("{} meets {}P at {:.4g} rpm", label, harmonic, speed / rpm)});
  const double highest = std::ranges::max(campbell.sets().back().modes, {}, &Mode::frequency).frequency();
  for (const int harmonic : results.harmonics) {
    if (harmonic * speeds.front() / 60.0 < highest)
      plot.lines.push_back({fmt::format("{}P", harmonic),
                            {speeds.front(), speeds.back()},
                            {harmonic * speeds.front() / 60.0, harmonic * speeds.back() / 60.0},
                            true});
  }
  return plot;
}

void write_market(const std::vector<LinearModel::Entry>& entries, std::size_t rows, std::size_t columns,
                  OutputFile file) {
  file.write(fmt::format("%%MatrixMarket matrix coordinate real general\n{} {} {}\n", rows, columns, entries.size()));
  for (const auto& [row, column, value] : entries) file.write(fmt::format("{} {} {}\n", row + 1, column + 1, value));
  file.flush();
}

template <class Path>
void write_matrices(const ModalResults& results, const std::vector<std::string>& nodes, const Path& path) {
  const LinearModel& matrices = *results.matrices;
  const std::size_t size = 6 * nodes.size();
  write_market(matrices.mass, size, size, OutputFile(path("mass.mtx")));
  write_market(matrices.damping, size, size, OutputFile(path("damping.mtx")));
  write_market(matrices.stiffness, size, size, OutputFile(path("stiffness.mtx")));
  write_market(matrices.constraints, matrices.rows.size(), size, OutputFile(path("constraints.mtx")));
  constexpr const char* motions[] = {"ux", "uy", "uz", "rx", "ry", "rz"};
  std::string text = "index,component,part,station,x,y,z\n";
  for (std::size_t k = 0; k < size; ++k) text += fmt::format("{},{},{}\n", k + 1, motions[k % 6], nodes[k / 6]);
  write_file(path("unknowns.csv"), text);
  text = "row,joint,component\n";
  for (std::size_t k = 0; k < matrices.rows.size(); ++k) {
    const auto& [joint, component] = matrices.rows[k];
    text += fmt::format("{},{},{}{}\n", k + 1, csv_cell(results.model.joints[joint].name), component < 3 ? 'f' : 'm',
                        component % 3 + 1);
  }
  write_file(path("constraints.csv"), text);
}

}  // namespace

void write_modal_files(const Job& job, const ModalResults& results, const std::filesystem::path& folder) {
  const auto path = [&](const char* name) { return result_path(job, folder, name); };
  write_file(path(results.is_buckling ? "buckling.csv" : "modes.csv"), modes_table(results, !job.modes.speeds.empty()));
  if (results.campbell.sets().empty()) return;
  const std::vector<std::string> nodes = node_cells(results.model, results.campbell.sets().back());
  write_shapes(results.campbell.sets().back(), nodes, OutputFile(path("shapes.csv")));
  if (results.matrices) write_matrices(results, nodes, path);
  if (!is_sweep(results)) return;
  write_file(path("campbell.csv"), campbell_table(results.campbell));
  write_file(path("crossings.csv"), crossings_table(results));
  write_file(path("campbell.svg"), campbell_plot(results).svg());
}

std::string modal_text(const ModalResults& results) {
  const ModeSet& set = results.campbell.sets().back();
  std::string text =
      results.is_buckling
          ? "Buckling:\nmode   load factor  label\n"
          : fmt::format(
                "Modes at {:g} rpm{}:\nmode  frequency (Hz)  damping (%)  label\n", set.speed / rpm,
                set.speed == 0.0 ? "" : (set.is_in_fixed_frame ? ", as the support sees them" : ", in axes that spin"));
  for (std::size_t k = 0; k < set.modes.size(); ++k) {
    const Mode& mode = set.modes[k];
    text += results.is_buckling ? fmt::format("{:4}  {:12.6g}  {}\n", k + 1, mode.value.real(), mode.label)
                                : fmt::format("{:4}  {:14.6g}  {:11.3f}  {}{}\n", k + 1, mode.frequency(),
                                              std::round(1e5 * mode.damping_ratio()) / 1e3 + 0.0, mode.label,
                                              mode.damping_ratio() < -1e-5 ? " (UNSTABLE)" : "");
  }
  if (!is_sweep(results)) return text;
  text += "Crossings:\n     rpm  line  frequency (Hz)  mode\n";
  for (const auto& [branch, harmonic, speed, frequency, label] : results.campbell.crossings(results.harmonics))
    text += fmt::format("{:8.4g}  {:3}P  {:14.4g}  {}\n", speed / rpm, harmonic, frequency, label);
  return text;
}

std::string damping_text(const std::vector<DampingFit>& fits) {
  std::string text;
  for (const auto& [beam, mu, targets] : fits) {
    text += fmt::format("Damping of {}: [{:.4g}, {:.4g}, {:.4g}, {:.4g}, {:.4g}, {:.4g}] s\n", beam, mu[0], mu[1],
                        mu[2], mu[3], mu[4], mu[5]);
    for (const auto& [label, frequency, wanted, achieved] : targets)
      text += fmt::format("  {:<20} {:9.4g} Hz: {:.3f}% of critical, for {:g}% asked\n", label, frequency,
                          100.0 * achieved, 100.0 * wanted);
  }
  return text;
}

}  // namespace samara
