#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "io/text/csv.hpp"

namespace samara::test {
namespace {

std::string variable(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

Result successful(Result result) {
  if (result.status != 0)
    throw std::runtime_error("samara ended with status " + std::to_string(result.status) + ":\n" + result.output);
  return result;
}

}  // namespace

Folder::Folder() {
  std::string name = (std::filesystem::temp_directory_path() / "samara-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << text;
  return *this / name;
}

std::string read_text(const std::filesystem::path& file) {
  Inputs inputs;
  return read_file(file, {}, inputs);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  const std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::logic_error("the text has no '" + from + "'");
  return text.replace(at, from.size(), to);
}

std::string case_path(const std::string& name) { return variable("SAMARA_CASES", "../shared/cases") + "/" + name; }
bool has_cases() { return std::filesystem::exists(case_path("models")); }

Series::Series(const std::filesystem::path& file) {
  Inputs inputs;
  const Csv csv = read_csv(file, {}, inputs);
  if (csv.rows.size() < 2) return;
  NumberTable table = numbers_of(csv);
  names_ = table.names;
  for (std::size_t c = 0; c < names_.size(); ++c) columns_[names_[c]] = std::move(table.columns[c]);
}

const std::vector<double>& Series::operator[](const std::string& name) const {
  if (!columns_.contains(name)) throw std::runtime_error("there is no channel " + name);
  return columns_.at(name);
}

Vec3 Series::vector(const std::string& stem, int row, const std::string& ending) const {
  return {at(stem + "x" + ending, row), at(stem + "y" + ending, row), at(stem + "z" + ending, row)};
}

int Series::row_at(double time) const {
  const std::vector<double>& times = (*this)["Time"];
  return static_cast<int>(std::ranges::min_element(times, {}, [&](double t) { return std::abs(t - time); }) -
                          times.begin());
}

double Series::distance(const Series& other, const std::string& stem, const std::string& ending) const {
  if (rows() != other.rows() || rows() == 0) throw std::runtime_error("the series differ in length, or are empty");
  double largest = 0.0;
  for (int row = 0; row < rows(); ++row)
    largest = std::max(largest, norm(vector(stem, row, ending) - other.vector(stem, row, ending)));
  return largest;
}

std::string program() { return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "samara").string(); }

Outcome execute(const Words& command) {
  const Folder folder;
  const std::string log = folder / "output";
  Words words = command;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {127, "cannot start " + command[0]};
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(log), seconds.count(),
          1.024e-3 * static_cast<double>(usage.ru_maxrss)};
}

Words mpi_environment() {
  // Open MPI must be told that it may run as root, and with more ranks than cores. Version 5 reads the last.
  return {"env",
          "PETSC_OPTIONS=-skip_petscrc",
          "OMPI_ALLOW_RUN_AS_ROOT=1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
          "OMPI_MCA_rmaps_base_oversubscribe=1",
          "OMPI_MCA_pml=ob1",
          "OMPI_MCA_odls_base_sigkill_timeout=0",
          "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"};
}

Words under_mpi(int ranks, const Words& command) {
  Words all{"env", "PETSC_OPTIONS=-skip_petscrc"};
  if (ranks > 0) {
    all = mpi_environment();
    all.insert(all.end(), {variable("SAMARA_MPIEXEC", SAMARA_MPIEXEC), "-n", std::to_string(ranks)});
  }
  all.insert(all.end(), command.begin(), command.end());
  return all;
}

Outcome samara(const Words& arguments, int ranks) {
  Words command{program()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return execute(under_mpi(ranks > 0 ? ranks : std::stoi(variable("SAMARA_RANKS", "0")), command));
}

Result collect(const Outcome& outcome, const std::filesystem::path& folder) {
  Result result{outcome};
  if (std::filesystem::exists(folder / "series.csv")) result.series = Series(folder / "series.csv");
  if (!std::filesystem::exists(folder / "summary.json")) return result;
  const nlohmann::json summary = nlohmann::json::parse(read_text(folder / "summary.json")).flatten();
  for (const auto& [path, value] : summary.items()) {
    if (value.is_number()) result.numbers[path] = value;
    if (value.is_string()) result.texts[path] = value;
  }
  return result;
}

Words command_line(const std::string& command, const std::string& file, const std::string& folder,
                   const Words& options) {
  Words arguments{command, file, "-q", "-o", folder};
  for (const std::string& option : options) {
    if (option.find('=') != std::string::npos) arguments.emplace_back("--set");
    arguments.push_back(option);
  }
  return arguments;
}

Result attempt_file(const std::string& file, const Words& options, int ranks) {
  const Folder folder;
  return collect(samara(command_line("run", file, folder / "out", options), ranks), folder / "out");
}

Result attempt(const std::string& model, const Words& options, int ranks) {
  const Folder folder;
  return attempt_file(folder.write("model.yaml", model), options, ranks);
}

Result run_file(const std::string& file, const Words& options, int ranks) {
  return successful(attempt_file(file, options, ranks));
}
Result run(const std::string& model, const Words& options, int ranks) {
  return successful(attempt(model, options, ranks));
}

double angle_between(const Quat& a, const Quat& b) {
  return 2.0 * std::asin(std::min(1.0, norm((conjugate(normalized(a)) * normalized(b)).v)));
}

}  // namespace samara::test
