// Runs a model, or finds its modes, through the C++ interface. Usage: cpp_commands run|modes MODEL FOLDER

#include <cstdio>
#include <samara/samara.hpp>

int main(int argc, char** argv) try {
  if (argc != 4) return 1;
  const samara::api::Model model = samara::api::Model::load(argv[2]);
  std::string(argv[1]) == "modes" ? samara::api::modes(model, argv[3]) : samara::api::run(model, argv[3]);
  return 0;
} catch (const samara::api::Error& error) {
  std::puts(error.what());
  return static_cast<int>(error.code());
}
