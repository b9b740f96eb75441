#include "system/sensors.hpp"

#include <algorithm>
#include <map>

#include "runtime/session.hpp"

namespace samara {
namespace {

template <class T>
constexpr std::size_t doubles_in = sizeof(T) / sizeof(double);

/// The places that lie on this rank's elements, element by element. `forms` keeps what they point to.
std::vector<BeamSpot> spots_of(const System& system, const std::vector<Place>& places,
                               std::map<std::pair<int, int>, Form>& forms) {
  const Mesh& mesh = system.mesh();
  std::vector<BeamSpot> spots;
  for (int k = 0; k < std::ssize(places); ++k) {
    const Place& place = places[k];
    if (place.kind != Place::Kind::beam) continue;
    const Division& division = mesh.division(place.index);
    const int e = division.element_at(place.station);
    const int element = system.directory().beam_elements[mesh.vertex(place.index, e)];
    if (element == none) continue;
    const auto [form, is_new] = forms.try_emplace({mesh.division_index(place.index), e});
    if (is_new) form->second = make_form(mesh.shape(place.index), division, e);
    spots.push_back({element, &form->second, std::clamp(division.span(e).xi(place.station), -1.0, 1.0), k});
  }
  std::ranges::stable_sort(spots, {}, &BeamSpot::element);
  return spots;
}

Array<int> look_up(const std::string& label, const std::vector<int>& items, const std::vector<int>& directory) {
  std::vector<int> elements(items.size());
  std::ranges::transform(items, elements.begin(), [&](int item) { return directory[item]; });
  return upload(label, elements);
}

}  // namespace

Sensors::Sensors(const System& system, const Probes& probes)
    : system_(system),
      readings_{std::vector<Motion>(probes.places.size()), std::vector<Vec6>(probes.sections.size()),
                std::vector<LinkReading>(probes.joints.size()), std::vector<LinkReading>(probes.springs.size()),
                std::vector<LinkReading>(probes.bushings.size())},
      joints_(look_up("samara::sensors::joints", probes.joints, system.directory().joints)),
      springs_(look_up("samara::sensors::springs", probes.springs, system.directory().springs)),
      bushings_(look_up("samara::sensors::bushings", probes.bushings, system.directory().bushings)),
      reads_totals_(probes.totals),
      host_(probes.places.size() * doubles_in<Motion> + probes.sections.size() * doubles_in<Vec6> +
            (joints_.size() + springs_.size() + bushings_.size()) * doubles_in<LinkMeasure> + doubles_in<Balance>) {
  buffer_ = Array<double>("samara::sensors::buffer", host_.size());
  std::vector<int> nodes;
  for (const Place& place : probes.places) {
    const bool is_own_body =
        place.kind == Place::Kind::body && system.numbering().vertex_ranks[place.index] == world_rank();
    nodes.push_back(is_own_body ? system.numbering().vertex_blocks[place.index] : none);
  }
  nodes_ = upload("samara::sensors::nodes", nodes);
  std::map<std::pair<int, int>, Form> forms;
  motions_ = MotionGauges(spots_of(system, probes.places, forms));
  sections_ = SectionGauges(spots_of(system, probes.sections, forms));
  if (!reads_totals_) return;
  const Batches& batches = system.batches();
  const std::size_t shares = batches.beams.sizes().elements + batches.bodies.elements().size() +
                             batches.springs.elements().size() + batches.bushings.elements().size() +
                             batches.joints.elements().size();
  totals_ = Gather<Balance>("samara::sensors::totals", std::vector<int>(shares, 0));
}

Sensors::Parts Sensors::parts_of(double* buffer) const {
  auto* places = reinterpret_cast<Motion*>(buffer);
  auto* sections = reinterpret_cast<Vec6*>(places + readings_.places.size());
  auto* links = reinterpret_cast<LinkMeasure*>(sections + readings_.sections.size());
  return {places, sections, links,
          reinterpret_cast<Balance*>(links + joints_.size() + springs_.size() + bushings_.size())};
}

void Sensors::read_nodes(Motion* motions) const {
  static Label label = "samara::body::read_motion";
  const int* nodes = nodes_.data();
  const Motion* all = system_.context().motions;
  for_each(
      label, nodes_.size(), KOKKOS_LAMBDA(int k) {
        if (nodes[k] >= 0) motions[k] = all[nodes[k]];
      });
}

void Sensors::read_totals(Balance* totals) const {
  const Context& context = system_.context();
  const Batches& batches = system_.batches();
  Balance* next = beam_balance(context, batches.beams, totals_.slots());
  next = batches.bodies.balance(context, next);
  next = batches.springs.balance(context, next);
  next = batches.bushings.balance(context, next);
  batches.joints.balance(context, next);
  totals_.sum(KOKKOS_LAMBDA(int /*target*/, const Balance& sum) { *totals = sum; });
}

const Readings& Sensors::read() {
  static Label label = "samara::sensors";
  const Region region(label);
  const Context& context = system_.context();
  const Batches& batches = system_.batches();
  const Parts parts = parts_of(buffer_.data());
  read_nodes(parts.places);
  motions_.read(context, batches.beams.tables(), parts.places);
  sections_.read(context, batches.beams.tables(), parts.sections);
  batches.joints.measure(context, joints_, parts.links);
  batches.springs.measure(context, springs_, parts.links + joints_.size());
  batches.bushings.measure(context, bushings_, parts.links + joints_.size() + springs_.size());
  if (reads_totals_) read_totals(parts.totals);

  // What a rank does not have stays zero, so a sum brings all together.
  to_host(host_.data(), buffer_.data(), host_.size());
  if (world_size() > 1) {
    MPI_Reduce(world_rank() == 0 ? MPI_IN_PLACE : host_.data(), host_.data(), static_cast<int>(host_.size()),
               MPI_DOUBLE, MPI_SUM, 0, PETSC_COMM_WORLD);
  }

  const Parts values = parts_of(host_.data());
  std::copy_n(values.places, readings_.places.size(), readings_.places.begin());
  std::copy_n(values.sections, readings_.sections.size(), readings_.sections.begin());
  const LinkMeasure* link = values.links;
  for (auto* kind : {&readings_.joints, &readings_.springs, &readings_.bushings}) {
    for (LinkReading& reading : *kind) {
      reading = {link->load, link->distance, link->angle, link->tension};
      ++link;
    }
  }
  readings_.totals = {values.totals->kinetic, values.totals->strain, values.totals->potential, values.totals->momentum};
  return readings_;
}

}  // namespace samara
