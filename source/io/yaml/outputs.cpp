#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"
#include "io/model_channels.hpp"
#include "io/yaml/reader.hpp"

namespace samara::yaml {
namespace {

void add_links(const Reader& reader, const Named& named, ModelChannels& channels) {
  for (int k = named.first; k < named.first + reader.copies_of(named).count; ++k) {
    if (named.kind == Named::Kind::joint) channels.add_joint(k);
    if (named.kind == Named::Kind::spring) channels.add_spring(k);
    if (named.kind == Named::Kind::bushing) channels.add_bushing(k);
  }
}

void add_places(const Reader& reader, const Entry& entry, ModelChannels& channels) {
  const Places places = reader.places(entry);
  if (places.first.kind == Place::Kind::ground)
    entry.fail("the ground does not move; name a joint to get the load on it");
  const std::string along = entry.text().substr(std::min(entry.text().find_first_of(".@"), entry.text().size()));
  for (int k = 0; k < places.copies.count; ++k) channels.add_place(places.of_copy(k), along);
}

/// A model that lists no outputs gets the first few tips and bodies, and the joints to the ground.
void add_defaults(const Model& model, ModelChannels& channels) {
  constexpr int few = 10;
  for (int k = 0; k < std::min<int>(few, static_cast<int>(model.beams.size())); ++k)
    channels.add_place({Place::Kind::beam, k, 1.0}, ".tip");
  for (int k = 0; k < std::min<int>(few, static_cast<int>(model.bodies.size())); ++k)
    channels.add_place({Place::Kind::body, k}, "");
  for (int k = 0, added = 0; k < std::ssize(model.joints) && added < few; ++k) {
    if (model.joints[k].between[0].kind != Place::Kind::ground &&
        model.joints[k].between[1].kind != Place::Kind::ground)
      continue;
    channels.add_joint(k);
    ++added;
  }
}

}  // namespace

void read_outputs(Reader& reader, const Entry& list) {
  ModelChannels channels(reader.job.model);
  if (reader.job.model.turbine) channels.add_turbine();
  if (!list && !reader.job.model.turbine) add_defaults(reader.job.model, channels);
  for (const Entry& entry : list.items()) {
    const Named* named = reader.find(entry.text());
    if (entry.is_word("energy")) {
      channels.add_energy();
    } else if (entry.is_word("momentum")) {
      channels.add_momentum();
    } else if (named != nullptr && named->kind >= Named::Kind::joint) {
      add_links(reader, *named, channels);
    } else {
      add_places(reader, entry, channels);
    }
    if (channels.size() > limits::channels)
      entry.fail(
          fmt::format("with this there are more than the limit of {} channels; name single copies", limits::channels));
  }
  reader.job.channels = std::move(channels).finish();
}

}  // namespace samara::yaml
