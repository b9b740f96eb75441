#include "elements/rotor_batch.hpp"

#include "elements/rider_kernels.hpp"

namespace samara {

const Coefficients* RotorBatch::Store::polars(const std::shared_ptr<const Strips>& strips) {
  const auto [known, is_new] = polars_.try_emplace(strips.get());
  if (is_new) {
    std::vector<Coefficients> rows;
    for (const Strip& strip : *strips) rows.insert(rows.end(), strip.polar.rows.begin(), strip.polar.rows.end());
    known->second = upload("samara::rotor::polars", rows);
  }
  return known->second.data();
}

const std::int16_t* RotorBatch::Store::values(const std::shared_ptr<const WindField>& field) {
  if (!field) return nullptr;
  if (!on_device) return field->values.data();
  const auto [known, is_new] = fields_.try_emplace(field.get());
  if (is_new) known->second = upload("samara::rotor::wind", field->values);
  return known->second.data();
}

RotorBatch::RotorBatch(Riders riders, Store store, const std::vector<RotorData>& rotors,
                       const std::vector<StripData>& strips)
    : riders_(std::move(riders)),
      store_(std::move(store)),
      rotors_(upload("samara::rotor::rotors", rotors)),
      states_(cleared<RotorState>("samara::rotor::states", rotors.size())),
      strips_(upload("samara::rotor::strips", strips)),
      flows_(cleared<StripFlow>("samara::rotor::flows", strips.size())),
      trials_(cleared<StripTrial>("samara::rotor::trials", strips.size())),
      strip_states_(cleared<StripState>("samara::rotor::strip_states", strips.size())) {}

void RotorBatch::residual(const Context& context) const {
  static Label label = "samara::rotor::residual";
  riders_.residual(label, context, law());
}

void RotorBatch::tangent(const Context& context) const {
  static Label label = "samara::rotor::tangent";
  riders_.tangent(label, context, law());
}

void RotorBatch::read(const Context& context, RotorReading* readings) const {
  static Label label = "samara::rotor::read";
  const RotorData* rotors = rotors_.data();
  const RotorState* states = states_.data();
  const RiderLoad* loads = riders_.view().loads;
  for_each(
      label, rotors_.size(), KOKKOS_LAMBDA(int k) {
        const RotorData& rotor = rotors[k];
        const Vec3 apex =
            rotor.apex +
            carried(context.motions[rotor.hub], rotor.apex - context.blocks[rotor.hub].position).displacement;
        Vec6 sum;
        for (int s = rotor.first; s < rotor.first + rotor.on_blades; ++s)
          sum += moved(loads[s].load, loads[s].position - apex);
        readings[rotor.output] = {sum, states[k].hub_wind, states[k].mean_wind};
      });
}

}  // namespace samara
