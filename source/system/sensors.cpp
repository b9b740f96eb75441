#include "system/sensors.hpp"

#include <algorithm>
#include <map>

namespace samara {
namespace {

template <class T>
constexpr std::size_t doubles_in = sizeof(T) / sizeof(double);

template <class T>
std::span<const T> part_of(std::span<const double> sample, std::size_t offset, int from, int to) {
  return {reinterpret_cast<const T*>(sample.data() + offset) + from, static_cast<std::size_t>(to - from)};
}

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

void read_nodes(const Array<int>& blocks, const Motion* all, Motion* motions) {
  static Label label = "samara::body::read_motion";
  const int* nodes = blocks.data();
  for_each(
      label, blocks.size(), KOKKOS_LAMBDA(int k) {
        if (nodes[k] >= 0) motions[k] = all[nodes[k]];
      });
}

void read_totals(const System& system, const Gather<Totals>& gather, Totals* totals) {
  const Batches& batches = system.batches();
  beam_totals(system.context(), batches.beams, gather.slots());
  batches.bodies.totals(system.context(), gather.slots());
  batches.springs.totals(system.context(), gather.slots());
  batches.bushings.totals(system.context(), gather.slots());
  batches.joints.totals(system.context(), gather.slots());
  gather.sum(KOKKOS_LAMBDA(int member, const Totals& sum) { totals[member] = sum; });
}

}  // namespace

Sensors::Offsets Sensors::offsets_of(const Ensemble& ensemble) {
  const Probes& probes = ensemble.probes();
  Offsets at{probes.places.size() * doubles_in<Motion>};
  at.joints = at.sections + probes.sections.size() * doubles_in<Vec6>;
  at.springs = at.joints + probes.joints.size() * doubles_in<LinkReading>;
  at.bushings = at.springs + probes.springs.size() * doubles_in<LinkReading>;
  at.rotors = at.bushings + probes.bushings.size() * doubles_in<LinkReading>;
  at.totals = at.rotors + ensemble.whole().rotors.size() * doubles_in<RotorReading>;
  at.end = at.totals + (probes.totals ? ensemble.size() * doubles_in<Totals> : 0);
  return at;
}

Sensors::Sensors(const System& system)
    : system_(system),
      offsets_(offsets_of(system.ensemble())),
      buffer_(cleared<double>("samara::sensors::sample", offsets_.end)) {
  const Probes& probes = system.ensemble().probes();
  joints_ = look_up("samara::sensors::joints", probes.joints, system.directory().joints);
  springs_ = look_up("samara::sensors::springs", probes.springs, system.directory().springs);
  bushings_ = look_up("samara::sensors::bushings", probes.bushings, system.directory().bushings);
  std::vector<int> nodes;
  for (const Place& place : probes.places) {
    const bool is_own_body =
        place.kind == Place::Kind::body && system.numbering().vertex_ranks[place.index] == system.ranks().rank();
    nodes.push_back(is_own_body ? system.numbering().vertex_blocks[place.index] : none);
  }
  if (std::ranges::count(nodes, none) < std::ssize(nodes)) nodes_ = upload("samara::sensors::nodes", nodes);
  std::map<std::pair<int, int>, Form> forms;
  motions_ = MotionGauges(spots_of(system, probes.places, forms));
  const std::vector<BeamSpot> sections = spots_of(system, probes.sections, forms);
  sections_ = SectionGauges(sections);
  rotor_cuts_ = system.batches().rotors.riders().cuts_of(sections);
  coupling_cuts_ = system.batches().couplings.riders().cuts_of(sections);
  if (!probes.totals) return;
  std::vector<int> members(system.pattern().piece_blocks.size(), none);
  for (const Piece& piece : system.pattern().pieces) members[piece.first] = piece.member;
  totals_ = Gather<Totals>("samara::sensors::totals", members);
}

void Sensors::start_reading(std::span<double> sample) const {
  static Label label = "samara::sensors";
  const Region region(label);
  const Context& context = system_.context();
  const Batches& batches = system_.batches();
  double* buffer = buffer_.data();
  read_nodes(nodes_, context.motions, reinterpret_cast<Motion*>(buffer));
  motions_.read(context, batches.beams.tables(), reinterpret_cast<Motion*>(buffer));
  sections_.read(context, batches.beams.tables(), reinterpret_cast<Vec6*>(buffer + offsets_.sections));
  batches.rotors.riders().add_outboard(context, rotor_cuts_, reinterpret_cast<Vec6*>(buffer + offsets_.sections));
  batches.couplings.riders().add_outboard(context, coupling_cuts_, reinterpret_cast<Vec6*>(buffer + offsets_.sections));
  batches.rotors.read(context, reinterpret_cast<RotorReading*>(buffer + offsets_.rotors));
  batches.joints.measure(context, joints_, reinterpret_cast<LinkReading*>(buffer + offsets_.joints));
  batches.springs.measure(context, springs_, reinterpret_cast<LinkReading*>(buffer + offsets_.springs));
  batches.bushings.measure(context, bushings_, reinterpret_cast<LinkReading*>(buffer + offsets_.bushings));
  if (offsets_.end > offsets_.totals)
    read_totals(system_, totals_, reinterpret_cast<Totals*>(buffer + offsets_.totals));
  start_to_host(sample.data(), buffer, offsets_.end);
  if (system_.ranks().size() == 1) return;

  wait_for_kernels();
  // What a rank does not have stays zero, so that readings can be merged. Each rank has a share of the totals.
  system_.ranks().merge(sample.first(offsets_.totals));
  if (offsets_.end > offsets_.totals)
    system_.ranks().add_up(sample.subspan(offsets_.totals, offsets_.end - offsets_.totals));
}

Readings Sensors::view(std::span<const double> sample, int member) const {
  const Ensemble::Starts& from = system_.ensemble().starts(member);
  const Ensemble::Starts& to = system_.ensemble().starts(member + 1);
  return {part_of<Motion>(sample, 0, from.places, to.places),
          part_of<Vec6>(sample, offsets_.sections, from.sections, to.sections),
          part_of<LinkReading>(sample, offsets_.joints, from.probed_joints, to.probed_joints),
          part_of<LinkReading>(sample, offsets_.springs, from.probed_springs, to.probed_springs),
          part_of<LinkReading>(sample, offsets_.bushings, from.probed_bushings, to.probed_bushings),
          part_of<RotorReading>(sample, offsets_.rotors, from.rotors, to.rotors),
          offsets_.end > offsets_.totals ? part_of<Totals>(sample, offsets_.totals, member, member + 1)[0] : Totals{}};
}

}  // namespace samara
