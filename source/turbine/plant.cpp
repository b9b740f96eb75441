#include "turbine/plant.hpp"

#include <utility>

#include "runtime/region.hpp"

namespace samara {

Plant::Plant(const Ensemble& ensemble, const std::string& solver, const Communicator& ranks)
    : ensemble_(ensemble), simulation_(ensemble, solver, ranks), sample_(simulation_.sample_size()) {
  for (int m = 0; m < ensemble.size(); ++m) {
    if (ensemble.member(m).turbine) operators_.try_emplace(m, ensemble.member(m), m, simulation_, ranks);
  }
  agree_on(ranks, [&] {
    for (auto& entry : operators_) entry.second.make_controller();
  });
}

std::span<const double> Plant::sample() {
  if (!std::exchange(is_sampled_, true)) simulation_.read(sample_);
  return sample_;
}

void Plant::trim() {
  std::vector<int> waiting;
  for (const auto& entry : operators_) waiting.push_back(entry.first);
  while (!waiting.empty() && !simulation_.is_spoilt()) {
    simulation_.settle();
    is_sampled_ = false;
    std::erase_if(waiting, [&](int m) { return simulation_.failure(m) || operators_.at(m).trim(readings(m)); });
  }
}

void Plant::settle() {
  for (auto& entry : operators_) entry.second.aim();
  simulation_.settle();
  for (auto& entry : operators_) entry.second.begin_trim(entry.second.hub_wind());
  trim();
}

void Plant::settle_in(double wind) {
  for (auto& [m, one] : operators_) {
    simulation_.set_factor(m, ensemble_.member(m).rotors[0].wind.factor + wind::speed, wind);
    one.begin_trim(wind);
  }
  trim();
}

Readings Plant::operating_readings(int member) {
  // The generator's torque is set once the air's is known, and takes effect with the next solve.
  simulation_.head_for(member, {1.0, operators_.at(member).point().speed, 1.0});
  simulation_.settle();
  is_sampled_ = false;
  return readings(member);
}

void Plant::start() {
  settle();
  simulation_.start();
  is_sampled_ = false;
}

void Plant::advance() {
  static Label label = "samara::control";
  for (auto& [m, one] : operators_) {
    if (!simulation_.is_running(m)) continue;
    const Readings now = readings(m);
    const Region region(label);
    one.control(now);
  }
  simulation_.advance();
  is_sampled_ = false;
}

void Plant::exchange(Archive& archive) {
  simulation_.exchange(archive);
  for (auto& entry : operators_) entry.second.exchange(archive);
  if (archive.is_reading()) is_sampled_ = false;
}

void Plant::write_to(int member, const std::string& folder) {
  const auto found = operators_.find(member);
  if (found != operators_.end() && found->second.controller() != nullptr) found->second.controller()->write_to(folder);
}

}  // namespace samara
