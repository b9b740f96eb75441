#include "system/memory.hpp"

#include "system/system.hpp"

namespace samara {
namespace {

// A checkpoint holds these as they lie in memory. A change to them makes a new format, and needs a migration.
static_assert(sizeof(Frame) == 13 * sizeof(double) && sizeof(Motion) == 19 * sizeof(double) &&
              sizeof(State::Past) == 49 * sizeof(double));
static_assert(sizeof(RotorState) == 8 * sizeof(double) && sizeof(StripFlow) == 15 * sizeof(double));
static_assert(sizeof(StripTrial) == 25 * sizeof(double) && sizeof(StripState) == 33 * sizeof(double));

/// An array in the execution space, as plain numbers.
struct Field {
  const char* name;
  double* values;
  std::size_t width;
  std::size_t count;
  bool is_by_block;  ///< Otherwise rank 0 has all of it.
};

/// Calls visit(field) for each that a tangent depends on and, with `all`, for the rest.
template <class Visit>
void for_fields(const System& system, bool all, const Visit& visit) {
  const auto as_field = [&](bool is_by_block) {
    return [&visit, is_by_block](const char* name, const auto& array) {
      constexpr std::size_t width = sizeof(*array.data()) / sizeof(double);
      if (is_by_block || array.size() > 0)
        visit(Field{name, reinterpret_cast<double*>(array.data()), width, width * array.size(), is_by_block});
    };
  };
  system.state().for_trial(as_field(true));
  system.batches().rotors.for_state(as_field(false));
  if (all) system.state().for_past(as_field(true));
}

void exchange_field(const System& system, Archive& archive, const std::string& name, const Field& field) {
  const std::size_t blocks = system.mesh().nodes() + system.mesh().model().joints.size();
  std::vector<double> all(field.is_by_block ? field.width * blocks : field.count);
  if (!field.is_by_block) {
    to_host(all.data(), field.values, all.size());
    archive.exchange(name, all);
    if (archive.is_reading()) to_space(field.values, all.data(), all.size());
    return;
  }
  // A stretch at a time, so that the host never holds the field twice.
  constexpr std::size_t stretch = 4096;
  const std::vector<int>& ids = system.directory().ids;
  const std::size_t count = archive.is_reading() ? ids.size() : system.numbering().owned;
  std::vector<double> part(field.width * std::min(stretch, count));
  if (archive.is_reading()) archive.exchange(name, all);
  for (std::size_t first = 0; first < count; first += stretch) {
    const std::size_t size = std::min(stretch, count - first);
    if (!archive.is_reading()) to_host(part.data(), field.values + first * field.width, size * field.width);
    for (std::size_t k = 0; k < size; ++k) {
      double* own = &part[k * field.width];
      double* whole = &all[ids[first + k] * field.width];
      archive.is_reading() ? std::copy_n(whole, field.width, own) : std::copy_n(own, field.width, whole);
    }
    if (archive.is_reading()) to_space(field.values + first * field.width, part.data(), size * field.width);
  }
  if (archive.is_reading()) return;
  system.ranks().merge(all);
  archive.exchange(name, all);
}

void exchange_moment(System& system, Archive& archive, const std::string& prefix, Schedule::Moment& moment) {
  Stage& s = moment.stage;
  archive.numbers(prefix + "stage", s.position, s.velocity, s.acceleration, s.time, s.load, s.air, s.spin.x, s.spin.y,
                  s.spin.z, s.centre.x, s.centre.y, s.centre.z, s.steady, s.frozen, s.constrains_acceleration, s.drift);
  archive.items(prefix + "factors", moment.factors);
  archive.items(prefix + "drives", moment.drives);
  if (archive.is_reading()) system.schedule().set(moment);
}

}  // namespace

Memory::Memory(System& system) {
  for_fields(system, false, [&](const Field& field) {
    copies_.push_back(allocate<double>("samara::state::at_tangent", field.count));
  });
  system.schedule().get(moment_);
}

void Memory::note_tangent(System& system) {
  std::size_t k = 0;
  for_fields(system, false, [&](const Field& field) { copy(copies_[k++].data(), field.values, field.count); });
  system.schedule().get(moment_);
}

void Memory::exchange_tangent(System& system, Archive& archive) {
  std::size_t k = 0;
  for_fields(system, false, [&](Field field) {
    if (!archive.is_reading()) field.values = copies_[k++].data();
    exchange_field(system, archive, std::string("tangent_") + field.name, field);
  });
  exchange_moment(system, archive, "tangent_", moment_);
}

void Memory::exchange(System& system, Archive& archive) {
  for_fields(system, true, [&](const Field& field) { exchange_field(system, archive, field.name, field); });
  system.schedule().exchange(archive);
  Schedule::Moment moment;
  system.schedule().get(moment);
  exchange_moment(system, archive, "", moment);
  if (!archive.is_reading()) return;
  system.schedule().set_all(Activity::active);
  system.residual();  // Sensors read it.
}

}  // namespace samara
