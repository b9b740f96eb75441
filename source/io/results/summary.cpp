#include "io/results/summary.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "io/results/output_file.hpp"

namespace samara {

void write_summary(const std::filesystem::path& file, const Summary& summary) {
  const BuildInfo& build = summary.build;
  nlohmann::json json{{"status", summary.status},
                      {"version", build.version},
                      {"backend", build.backend},
                      {"simd_width", build.simd_width},
                      {"libraries", {{"petsc", build.petsc}, {"kokkos", build.kokkos}, {"mpi", build.mpi}}},
                      {"ranks", summary.ranks},
                      {"threads", summary.threads}};
  if (const auto& batch = summary.batch) {
    json.update({{"batch", batch->identity},
                 {"cases", batch->cases},
                 {"failed_cases", batch->failed},
                 {"skipped_cases", batch->skipped}});
  } else {
    json["unknowns"] = summary.survey.unknowns;
  }
  if (!summary.message.empty()) json["message"] = summary.message;
  for (const PartSurvey& part : summary.survey.parts) json["mass_kg"][part.name] = part.mass;
  for (const auto& [beam, mu, targets] : summary.damping_fits) {
    json["damping"][beam]["coefficients_s"] = {mu[0], mu[1], mu[2], mu[3], mu[4], mu[5]};
    for (const auto& [label, frequency, wanted, achieved] : targets)
      json["damping"][beam]["modes"][label] = {{"frequency_hz", frequency}, {"wanted", wanted}, {"achieved", achieved}};
  }
  if (summary.run) {
    const auto& [statistics, time, setup, stepping, memory] = *summary.run;
    json.update({{"solver", statistics.solver},
                 {"steps", statistics.steps},
                 {"retries", statistics.retries},
                 {"newton_iterations", statistics.newton_iterations},
                 {"linear_iterations", statistics.linear_iterations},
                 {"factorizations", statistics.factorizations},
                 {"mesh_error", statistics.mesh_error},
                 {"seconds", {{"setup", setup}, {"stepping", stepping}}},
                 {"peak_memory_mb", memory}});
    if (!summary.batch) json["time"] = time;
  }
  write_file(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

std::string running_batch(const std::filesystem::path& file) {
  const nlohmann::json json = nlohmann::json::parse(std::ifstream(file), nullptr, false);
  const bool is_running = json.is_object() && json.contains("batch") && json["batch"].is_string() &&
                          json.contains("status") && json["status"] == "running";
  return is_running ? json["batch"].get<std::string>() : "";
}

}  // namespace samara
