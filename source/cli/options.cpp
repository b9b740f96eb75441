#include "cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <sstream>

#include "io/text/text.hpp"
#include "solve/presets.hpp"

namespace samara {
namespace {

namespace po = boost::program_options;

constexpr const char* usage = R"(samara: flexible multibody dynamics for wind turbines

Usage:
  samara run MODEL [options] [PETSc options]   simulate; writes series.csv and summary.json
  samara check MODEL [options]                 read and validate; print masses and sizes
  samara solvers                               list the names for --solver

MODEL is a samara model (.yaml) or a BeamDyn driver file.
PETSc options are typed after MODEL, as PETSc users type them (-snes_monitor -pc_type lu), and win over --solver.
Exit status: 0 done, 1 internal failure, 2 bad input, 3 no convergence.

)";

struct Command {
  std::string_view name;
  std::size_t files;
  std::vector<std::string_view> options;
};

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      {"run", 1, {"output", "solver", "set", "quiet", "profile", "profile-threshold"}},
      {"check", 1, {"output", "set", "quiet"}},
      {"solvers", 0, {"set"}}};
  return all;
}

po::options_description described() {
  po::options_description options("Options", 120);
  options.add_options()  //
      ("output,o", po::value<std::string>()->value_name("DIR"),
       "folder for results; default: a new one, NAME-results")  //
      ("solver", po::value<std::string>()->value_name("NAME")->default_value(solver_presets()[0].name),
       "linear solver")  //
      ("set", po::value<std::vector<std::string>>()->value_name("KEY=VALUE"),
       "change a value of the model: --set analysis.end=2")    //
      ("profile", "print and write where time and memory go")  //
      ("profile-threshold", po::value<double>()->value_name("PERCENT")->default_value(0.5),
       "leave smaller parts out of the profile's trees")  //
      ("quiet,q", "print no progress and no result")      //
      ("help,h", "print this")                            //
      ("version", "print the versions and the back end");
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
  if (arguments.size() <= command->files)
    refuse(fmt::format("{} needs a file{}", command->name, options.petsc.empty() ? "" : ", before any PETSc options"));
  if (arguments.size() > command->files + 1)
    refuse(fmt::format("{} is one word too many", in_quotes(arguments[command->files + 1])));
  for (const auto& [name, value] : values) {
    if (name != "arguments" && !value.defaulted() && std::ranges::count(command->options, name) == 0)
      refuse(fmt::format("--{} does not apply to {}", name, command->name));
  }
  if (!options.petsc.empty() && std::ranges::count(command->options, "solver") == 0)
    refuse(fmt::format("{} does not apply to {}", options.petsc[0], command->name));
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
  if (values.count("output") > 0) options.output = values["output"].as<std::string>();
  if (values.count("set") > 0) options.overrides = values["set"].as<std::vector<std::string>>();
  options.solver = values["solver"].as<std::string>();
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
