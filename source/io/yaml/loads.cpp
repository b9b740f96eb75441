#include <fmt/format.h>

#include "io/yaml/reader.hpp"

namespace samara::yaml {
namespace {

Vec6 read_load(const Entry& entry) {
  if (!entry["force"] && !entry["moment"]) entry.fail("give a force, a moment or both");
  return {entry["force"].vector(Vec3{}), entry["moment"].vector(Vec3{})};
}

void read_point_load(Reader& reader, const Entry& entry) {
  entry.forbid({"from", "to", "stations"}, "to a load at one place");
  if (!entry["at"]) entry["at"].fail("this key is missing; give a place, or name a beam with the key along");
  const Places places = reader.places(entry["at"]);
  if (places.first.kind == Place::Kind::ground)
    entry["at"].fail("a load on the ground does nothing; name a body or a place on a beam");
  Model& model = reader.job.model;
  const Pose point{entry["point"].vector(reference_pose(model, places.first).position), {}};
  const Vec6 load = read_load(entry);
  const bool follows = entry["follows"].flag(false);
  const int factor = read_factor(reader, entry["factor"]);
  reader.count_nodes(places.copies.count, entry);
  for (int k = 0; k < places.copies.count; ++k) {
    const Pose copy = places.copies.pose(k);
    model.point_loads.push_back(
        {places.of_copy(k), (copy * point).position, matrix_of(copy.orientation) * load, follows, factor});
  }
}

void read_stations(const Entry& entry, DistributedLoad& load) {
  if (!entry["stations"]) {
    load.stations = {entry["from"].fraction(0.0), entry["to"].fraction(1.0)};
    if (load.stations[1] <= load.stations[0]) entry["to"].fail("the load must end beyond where it starts");
    load.loads.assign(2, read_load(entry));
    return;
  }
  entry.forbid({"from", "to", "force", "moment"}, "beside stations");
  for (const Entry& station : entry["stations"].items()) {
    station.allow({"at", "force", "moment"});
    const double at = station["at"].fraction();
    if (!load.stations.empty() && at <= load.stations.back())
      station["at"].fail(fmt::format("station {} follows {}; list them from root to tip", at, load.stations.back()));
    load.stations.push_back(at);
    load.loads.push_back(read_load(station));
  }
  if (load.stations.size() < 2) entry["stations"].fail("give at least two stations");
}

void read_distributed_load(Reader& reader, const Entry& entry) {
  entry.forbid({"at", "point"}, "to a load along a beam");
  const Named& beam = reader.part(entry["along"], entry["along"].text());
  if (beam.kind != Named::Kind::beam) entry["along"].fail("this is a body; name a beam, or use the key at");
  DistributedLoad first{.follows = entry["follows"].flag(false), .factor = read_factor(reader, entry["factor"])};
  read_stations(entry, first);
  const Copies copies = reader.copies_of(beam);
  reader.count_nodes(static_cast<double>(copies.count) * static_cast<double>(first.stations.size()), entry);
  for (int k = 0; k < copies.count; ++k) {
    DistributedLoad& load = reader.job.model.distributed_loads.emplace_back(first);
    load.beam = beam.first + k;
    for (Vec6& value : load.loads) value = matrix_of(copies.pose(k).orientation) * value;
  }
}

}  // namespace

void read_loads(Reader& reader, const Entry& list) {
  for (const Entry& entry : list.items()) {
    entry.allow({"at", "point", "along", "from", "to", "stations", "force", "moment", "follows", "factor"});
    entry["along"] ? read_distributed_load(reader, entry) : read_point_load(reader, entry);
  }
}

}  // namespace samara::yaml
