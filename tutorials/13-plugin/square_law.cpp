// A controller that leaves the pitch alone, and makes the generator's torque `gain` times the square of its speed.

#include <sstream>
#include <turbine/controller.hpp>

namespace {

class SquareLaw final : public samara::Controller {
public:
  explicit SquareLaw(const samara::ControllerChoice& choice) {
    samara::allow_settings(choice, {"gain"});
    std::istringstream text(choice.settings.contains("gain") ? choice.settings.at("gain") : "");
    if (!(text >> gain_) || !text.eof() || gain_ <= 0.0)
      throw samara::InputError(choice.where, "give a gain above zero, in N m s^2");
  }

  void command(const samara::Measurements& now, samara::Commands& commands) override {
    commands.generator_torque = gain_ * now.drivetrain.generator_speed * now.drivetrain.generator_speed;
  }

  // It remembers nothing, so a checkpoint has nothing to keep.
  [[nodiscard]] std::string save() const override { return {}; }
  void restore(const std::string& /*state*/) override {}

private:
  double gain_ = 0.0;
};

}  // namespace

extern "C" void samara_register() {
  samara::register_controller(
      "square_law", [](const samara::Model& model) { return std::make_unique<SquareLaw>(model.turbine->controller); });
}
