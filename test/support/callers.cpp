#include "support/callers.hpp"

#include <stdexcept>

namespace samara::test {

std::string built(const std::string& name) { return std::filesystem::path(program()).replace_filename(name).string(); }

bool has_shared_library() { return std::filesystem::exists(built("libsamara.so")); }

bool has_python_module() { return has_shared_library() && python({"-c", "import numpy"}).status == 0; }

Words python_command(const Words& arguments) {
  Words command{"env", "PYTHONPATH=" + built("python"), "/usr/bin/python3", "-B"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

double number_after(const Outcome& outcome, const std::string& word) {
  if (outcome.status != 0 || !outcome.says(word)) throw std::runtime_error(outcome.output);
  return std::stod(outcome.output.substr(outcome.output.find(word) + word.size()));
}

}  // namespace samara::test
