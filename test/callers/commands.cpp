// One of the program's commands, through the C++ interface.
// Usage: cpp_commands run|modes|check MODEL FOLDER [--vtk | --restart FILE], or cpp_commands report FOLDER

#include <cstdio>
#include <samara/samara.hpp>

namespace api = samara::api;

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0] == "report") {
    api::report(words[1]);
    return 0;
  }
  if (words.size() < 3) return 1;
  const api::Model model = api::Model::load(words[1]);
  const api::Settings settings{.vtk = words.back() == "--vtk"};
  if (words[0] == "check") {
    api::check(model, words[2]);
  } else if (words[0] == "modes") {
    std::puts(api::modes(model, words[2], settings).c_str());
  } else {
    std::puts(
        (words.size() == 5 ? api::restart(model, words[2], words[4]) : api::run(model, words[2], settings)).c_str());
  }
  return 0;
} catch (const api::Error& error) {
  std::puts(error.what());
  return static_cast<int>(error.code());
}
