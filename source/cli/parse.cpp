#include "cli/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options.hpp>
#include <sstream>

#include "io/job.hpp"
#include "io/limits.hpp"
#include "io/text/text.hpp"
#include "solve/presets.hpp"

namespace samara {
namespace {

namespace po = boost::program_options;

constexpr const char* usage = R"(samara: flexible multibody dynamics for wind turbines

Usage:
  samara run MODEL [options] [PETSc options]   simulate; writes series.csv and summary.json
  samara modes MODEL [options] [PETSc options] frequencies, damping and shapes; Campbell diagrams; buckling
  samara curve TURBINE [options]               steady power and thrust over wind speed
  samara check MODEL [options]                 read and validate; print masses and sizes
  samara compare RESULT REFERENCE [options]    compare two result files: .csv, .out or .outb
  samara report DIR [--vtk]                    one HTML page of the results in a folder
  samara stats RESULT [options]                statistics and damage-equivalent loads of a result file
  samara solvers                               list the names for --solver

MODEL is a samara model (.yaml), a windIO turbine (.yaml) or a BeamDyn driver file.
PETSc options are typed after MODEL, as PETSc users type them (-snes_monitor -pc_type lu), and win over --solver.
Exit status: 0 done, 1 compare found a difference or an internal failure, 2 bad input, 3 no convergence,
128 and more stopped by a signal, with a checkpoint.

)";

struct Command {
  std::string_view name;
  std::size_t files;
  std::vector<std::string_view> options;
};

const std::vector<Command>& commands() {
  static const std::vector<Command> all{{"run",
                                         1,
                                         {"output", "solver", "set", "quiet", "profile", "profile-threshold", "cases",
                                          "chunk", "wind", "plugin", "restart", "vtk"}},
                                        {"modes",
                                         1,
                                         {"output", "solver", "set", "quiet", "profile", "profile-threshold", "cases",
                                          "count", "rpm", "harmonics", "only", "matrices", "wind", "plugin", "vtk"}},
                                        {"curve", 1, {"output", "solver", "set", "quiet", "wind", "plugin"}},
                                        {"report", 1, {"vtk", "quiet"}},
                                        {"stats", 1, {"from", "exponents", "channels"}},
                                        {"check", 1, {"output", "set", "quiet", "cases", "wind", "plugin"}},
                                        {"compare", 2, {"rtol", "atol", "overlap", "last", "quiet"}},
                                        {"solvers", 0, {"set"}}};
  return all;
}

po::options_description described() {
  po::options_description options("Options", 120);
  const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
  const auto number = [](const char* name, double otherwise) {
    return po::value<double>()->value_name(name)->default_value(otherwise, fmt::format("{}", otherwise));
  };
  auto add = options.add_options();
  add("output,o", text("DIR"), "folder for results; default: a new one, NAME-results");
  add("solver", text("NAME")->default_value(solver_presets()[0].name), "linear solver");
  add("set", po::value<std::vector<std::string>>()->value_name("KEY=VALUE"),
      "change a value of the model: --set analysis.end=2");
  add("cases", text("TABLE"), "run a batch: a CSV file with keys as its heading and one case a row");
  add("chunk", po::value<double>()->value_name("N"), "cases of a batch to solve together; default: by their size");
  add("wind", text("SPEED|FILE"), "a turbine's wind, in m/s at the hub; curve: FROM:TO:POINTS");
  add("restart", text("FILE"), "go on from a checkpoint.nc");
  add("vtk", "also write the motion or the mode shapes for ParaView");
  add("plugin", po::value<std::vector<std::string>>()->value_name("LIBRARY"), "load your own solver or controller");
  add("count", po::value<double>()->value_name("N"), "modes: how many; default: 10");
  add("rpm", text("FROM:TO:POINTS"), "modes: a Campbell diagram over these speeds; or one speed");
  add("harmonics", text("LIST"), "modes: the diagram's per-revolution lines, such as 1,3,6");
  add("only", text("BEAM"), "modes: this beam alone, clamped at its root");
  add("matrices", "modes: also write mass, damping, stiffness and constraints");
  add("profile", "print and write where time and memory go");
  add("profile-threshold", number("PERCENT", 0.5), "leave smaller parts out of the profile's trees");
  add("from", po::value<double>()->value_name("TIME"), "stats: leave out earlier rows");
  add("channels", text("LIST"), "stats: only these, such as 'GenPwr,B1Root*'");
  add("exponents", text("LIST"), "stats: slopes of the S-N curves; default: 4,10");
  add("rtol", number("X", 1e-5), "compare: allow X times the channel's largest size in the reference");
  add("atol", number("X", 1e-9), "compare: allow X more");
  add("overlap", "compare: accept files that cover different times");
  add("last", "compare: only the last rows, as for static results");
  add("quiet,q", "print no progress and no result");
  add("help,h", "print this");
  add("version", "print the versions and the back end");
  return options;
}

[[noreturn]] void refuse(const std::string& message) {
  throw InputError({.key = "command line"}, message + "\n'samara --help' shows the usage");
}

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-' && !parse_number(word); }

/// One dash and several letters make an option PETSc's, and it takes the next word unless that is an option too.
/// Returns the other words.
std::vector<std::string> take_petsc_words(const std::vector<std::string>& words, std::vector<std::string>& petsc) {
  std::vector<std::string> rest;
  for (std::size_t k = 0; k < words.size(); ++k) {
    const bool is_petsc = is_option(words[k]) && words[k].size() > 2 && words[k][1] != '-';
    (is_petsc ? petsc : rest).push_back(words[k]);
    if (is_petsc && k + 1 < words.size() && !is_option(words[k + 1])) petsc.push_back(words[++k]);
  }
  return rest;
}

void check_command(const std::vector<std::string>& arguments, const po::variables_map& values, const Options& options) {
  if (arguments.empty()) refuse("give a command");
  const auto command = std::ranges::find(commands(), arguments[0], &Command::name);
  if (command == commands().end()) {
    std::vector<std::string_view> names;
    for (const Command& known : commands()) names.push_back(known.name);
    refuse(fmt::format("there is no command {}.{} The commands are: {}", in_quotes(arguments[0]),
                       suggestion(arguments[0], names), fmt::join(names, ", ")));
  }
  // An empty word is mostly a shell's variable that was never set.
  if (arguments.size() <= command->files || (command->files > 0 && std::ranges::count(arguments, "") > 0))
    refuse(fmt::format("{} needs {}{}", command->name,
                       command->files > 1 ? "two files" : (command->name == "report" ? "a folder" : "a file"),
                       options.petsc.empty() ? "" : ", before any PETSc options"));
  if (arguments.size() > command->files + 1)
    refuse(fmt::format("{} is one word too many", in_quotes(arguments[command->files + 1])));
  for (const auto& [name, value] : values) {
    if (name != "arguments" && !value.defaulted() && std::ranges::count(command->options, name) == 0)
      refuse(fmt::format("--{} does not apply to {}", name, command->name));
  }
  for (const char* name : {"output", "restart", "cases", "wind", "only", "channels"}) {
    if (values.count(name) > 0 && values[name].as<std::string>().empty())
      refuse(fmt::format("the value of --{} is empty; give one, or leave the option out", name));
  }
  if (!options.petsc.empty() && std::ranges::count(command->options, "solver") == 0)
    refuse(fmt::format("{} does not apply to {}", options.petsc[0], command->name));
}

/// Words with commas between them; none if the option is absent.
std::vector<std::string> words_of(const po::variables_map& values, const std::string& name) {
  std::vector<std::string> words;
  std::istringstream text(values.count(name) > 0 ? values[name].as<std::string>() : "");
  for (std::string word; std::getline(text >> std::ws, word, ',');) words.push_back(word);
  return words;
}

std::vector<double> list_of(const po::variables_map& values, const std::string& name) {
  std::vector<double> numbers;
  for (const std::string& word : words_of(values, name)) numbers.push_back(finite_number(word, {.key = "--" + name}));
  return numbers;
}

void read_modal_options(const po::variables_map& values, Options& options) {
  if (values.count("count") > 0)
    options.count = whole_number(values["count"].as<double>(), 1, limits::modes, {.key = "--count"});
  if (values.count("rpm") > 0) options.modes.speeds = rotor_speeds(values["rpm"].as<std::string>(), {.key = "--rpm"});
  if (values.count("only") > 0) options.modes.only = values["only"].as<std::string>();
  options.modes.wants_matrices = values.count("matrices") > 0;
  for (const double harmonic : list_of(values, "harmonics"))
    options.modes.harmonics.push_back(whole_number(harmonic, 1, 1000, {.key = "--harmonics"}));
}

void read_statistics_options(const po::variables_map& values, Options& options) {
  options.channels = words_of(values, "channels");
  options.statistics.from =
      values.count("from") > 0 ? values["from"].as<double>() : -std::numeric_limits<double>::infinity();
  if (values.count("exponents") > 0) options.statistics.exponents = list_of(values, "exponents");
  if (std::ranges::any_of(options.statistics.exponents,
                          [](double exponent) { return exponent <= 0.0 || exponent > 25.0; }))
    refuse("--exponents takes numbers above 0, up to 25");
}

void read_wind_option(const po::variables_map& values, Options& options) {
  if (values.count("wind") == 0) return;
  const std::string wind = values["wind"].as<std::string>();
  if (options.command == "curve") {
    options.winds = parse_range(wind, {.key = "--wind"});
  } else if (parse_number(wind)) {
    options.overrides.insert(options.overrides.begin(), {"turbine.wind.file=", "turbine.wind.speed=" + wind});
  } else {
    const std::string path = boost::replace_all_copy(std::filesystem::absolute(wind).string(), "'", "''");
    options.overrides.insert(
        options.overrides.begin(),
        {"turbine.wind.speed=", "turbine.wind.shear_exponent=", "turbine.wind.file='" + path + "'"});
  }
}

}  // namespace

Options parse_options(const std::vector<std::string>& words) {
  Options options;
  std::vector<std::string> arguments;
  po::options_description all = described();
  all.add_options()("arguments", po::value(&arguments));
  po::variables_map values;
  try {
    po::store(po::command_line_parser(take_petsc_words(words, options.petsc))
                  .options(all)
                  .positional(po::positional_options_description().add("arguments", -1))
                  .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
                  .run(),
              values);
    po::notify(values);
  } catch (const po::error& error) {
    refuse(error.what());
  }
  options.wants_help = values.count("help") > 0;
  options.wants_version = values.count("version") > 0;
  if (options.wants_help || options.wants_version) return options;

  check_command(arguments, values, options);
  options.command = arguments[0];
  if (arguments.size() > 1) options.model = arguments[1];
  if (arguments.size() > 2) options.reference = arguments[2];
  if (values.count("cases") > 0) options.cases = values["cases"].as<std::string>();
  if (values.count("chunk") > 0)
    options.chunk = whole_number(values["chunk"].as<double>(), 1, limits::cases, {.key = "--chunk"});
  read_modal_options(values, options);
  options.tolerance = {values["rtol"].as<double>(), values["atol"].as<double>()};
  if (!(options.tolerance.relative >= 0.0 && options.tolerance.absolute >= 0.0))
    refuse("--rtol and --atol take numbers from zero up");
  options.overlap_only = values.count("overlap") > 0;
  options.last_only = values.count("last") > 0;
  if (values.count("output") > 0) options.output = values["output"].as<std::string>();
  if (values.count("set") > 0) options.overrides = values["set"].as<std::vector<std::string>>();
  read_wind_option(values, options);
  read_statistics_options(values, options);
  if (values.count("plugin") > 0) options.plugins = values["plugin"].as<std::vector<std::string>>();
  options.solver = values["solver"].as<std::string>();
  if (values.count("restart") > 0) options.restart = values["restart"].as<std::string>();
  options.vtk = values.count("vtk") > 0;
  options.quiet = values.count("quiet") > 0;
  options.profile = values.count("profile") > 0 || !values["profile-threshold"].defaulted();
  options.profile_threshold = values["profile-threshold"].as<double>();
  if (!(options.profile_threshold >= 0.0 && options.profile_threshold <= 100.0))
    refuse("--profile-threshold takes a percentage from 0 to 100");
  return options;
}

std::string help_text() {
  std::ostringstream text;
  text << usage << described();
  return text.str();
}

}  // namespace samara
