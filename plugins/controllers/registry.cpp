#include "controllers/registry.hpp"

#include <algorithm>
#include <map>

#include "runtime/words.hpp"

namespace samara {
namespace {

std::map<std::string, ControllerFactory>& factories() {
  static std::map<std::string, ControllerFactory> all{{"builtin", make_builtin_controller},
                                                      {"discon", make_discon_controller}};
  return all;
}

}  // namespace

void register_controller(const std::string& name, ControllerFactory factory) { factories()[name] = std::move(factory); }

std::unique_ptr<Controller> make_controller(const Model& model) {
  const ControllerChoice& choice = model.turbine->controller;
  if (const auto factory = factories().find(choice.name); factory != factories().end()) return factory->second(model);
  std::vector<std::string> names;
  for (const auto& known : factories()) names.push_back(known.first);
  throw InputError(choice.where, words("there is no controller '", choice.name, "'; choose one of ", listed(names),
                                       ", or load yours with --plugin"));
}

void allow_settings(const ControllerChoice& choice, const std::vector<std::string>& names) {
  for (const auto& setting : choice.settings) {
    if (std::ranges::count(names, setting.first) == 0)
      throw InputError(choice.where, words("unknown key '", setting.first, "'. The controller ", choice.name,
                                           " takes: ", listed(names)));
  }
}

}  // namespace samara
