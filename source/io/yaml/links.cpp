// Joints, springs and bushings.

#include <fmt/format.h>

#include "io/sections.hpp"
#include "io/yaml/reader.hpp"
#include "model/axis.hpp"

namespace samara::yaml {
namespace {

/// Two places. If either is on copies, so is the link, and what it gives is for the first copy.
class Sides {
public:
  Sides(Reader& reader, const Entry& link) : reader_(reader), link_(link) {
    const Entry between = link["between"];
    const std::vector<Entry> items = between.items(2, "two places, such as [ground, blade.root]");
    sides_ = {reader.places(items[0]), reader.places(items[1])};
    const auto& [a, b] = sides_;
    copies_ = b.copies.is_given ? b.copies : a.copies;
    if (a.copies.is_given && b.copies.is_given && a.copies.count != b.copies.count) {
      between.fail(fmt::format("the sides have {} and {} copies; give them the same count, or name single copies",
                               a.copies.count, b.copies.count));
    }
    for (int k = 0; k < copies_.count; ++k) {
      const auto [first, second] = of_copy(k);
      if (first.kind == second.kind && first.index == second.index && std::abs(first.station - second.station) < 1e-6)
        between.fail("both sides are the same place; name two different ones");
    }
    reader.count_nodes(copies_.count, link);
  }

  [[nodiscard]] const Copies& copies() const { return copies_; }
  [[nodiscard]] std::array<Place, 2> of_copy(int k) const { return {sides_[0].of_copy(k), sides_[1].of_copy(k)}; }
  [[nodiscard]] bool is_ground(int side) const { return sides_[side].first.kind == Place::Kind::ground; }
  [[nodiscard]] Vec3 point(int side) const { return reference_pose(reader_.job.model, sides_[side].first).position; }

  /// Where a joint or bushing is, unless it says: on a beam rather than on a body, and on the second side rather than
  /// the first. Kinds of place are ordered that way.
  [[nodiscard]] Vec3 at() const {
    return link_["at"].vector(point(sides_[0].first.kind > sides_[1].first.kind ? 0 : 1));
  }

  /// Adds `first` and its copies, each of which `turn` carries to its place.
  template <class Kind, class Turn>
  void add(Named::Kind kind, const Kind& first, std::vector<Kind>& links, const Turn& turn) const {
    const std::vector<std::string> names =
        reader_.declare(link_["name"], kind, links.size(), copies_, kind == Named::Kind::joint);
    for (int k = 0; k < copies_.count; ++k) {
      Kind& link = links.emplace_back(first);
      link.name = names[k];
      link.between = of_copy(k);
      turn(link, copies_.pose(k));
    }
  }

private:
  Reader& reader_;
  const Entry& link_;
  std::array<Places, 2> sides_;
  Copies copies_;
};

constexpr auto turn_pose = [](auto& link, const Pose& pose) { link.pose = pose * link.pose; };

/// Joint axes whose first is `axis`.
Quat axes_of(const Vec3& axis) { return axes_along(axis, unit_vector(std::abs(axis.y) < 0.7 ? 1 : 2)); }

/// The keys of one coordinate of a joint.
struct Coordinate {
  std::string position;
  std::string effort;
  std::string rest;
  int index;  ///< In a Drive.

  [[nodiscard]] bool is_angle() const { return index >= 3; }
  [[nodiscard]] std::vector<std::string_view> keys(std::vector<std::string_view> others) const {
    others.insert(others.end(), {"speed", position, effort, "stiffness", "damping", rest});
    if (is_angle()) others.insert(others.end(), {"angle_deg", "rest_angle_deg", "inertia"});
    return others;
  }
};

/// Returns whether the coordinate is free.
bool read_coordinate(Reader& reader, const Entry& entry, const Coordinate& names, Drive& drive, JointLaw& law) {
  const auto [position, unit] = entry.angular(names.position);
  if (position || entry["speed"]) {
    if (position) entry.forbid({"speed"}, fmt::format("beside {}", names.position));
    entry.forbid({names.effort, "stiffness", "damping", names.rest, "rest_angle_deg", "inertia"}, "to a driven joint");
    drive[names.index] = {read_tables(reader, position ? position : entry["speed"], 1, unit)[0], !position};
    return false;
  }
  law = {entry["stiffness"].not_negative(0.0),
         entry["damping"].not_negative(0.0),
         entry.angle(names.rest, 0.0),
         entry[names.effort] ? 1.0 : 0.0,
         read_factor(reader, entry[names.effort]),
         entry["inertia"].not_negative(0.0)};
  return true;
}

void read_prescribed(Reader& reader, const Entry& entry, Drive& drive, Joint& joint) {
  const auto follow = [&](const Entry& table, double unit, int first) {
    if (!table) return;
    const std::vector<Table> columns = read_tables(reader, table, 3, unit);
    for (int i = 0; i < 3; ++i) drive[first + i].table = columns[i];
  };
  follow(entry["displacement"], 1.0, 0);
  const auto [rotation, unit] = entry.angular("rotation");
  if (rotation.is_word("free")) {
    joint.turning = Turning::free;
  } else {
    follow(rotation, unit, 3);
  }
}

/// Sets what the type of a joint decides.
void read_joint_type(Reader& reader, const Entry& entry, Drive& drive, Joint& joint) {
  enum Type { rigid, spherical, revolute, prismatic, cylindrical, universal, prescribed };
  const Coordinate turn{"angle", "torque", "rest_angle", 3};
  const Coordinate slide{"displacement", "force", "rest_displacement", 0};
  const auto keys = [](std::vector<std::string_view> own) {
    own.insert(own.begin(), {"name", "type", "between", "at"});
    return own;
  };
  if (!entry["type"])
    entry.allow(turn.keys(slide.keys(keys({"axis", "second_axis", "turn", "slide", "rotation", "rotation_deg"}))));
  const int type =
      entry["type"].choice({"rigid", "spherical", "revolute", "prismatic", "cylindrical", "universal", "prescribed"});
  const auto read_turn = [&](const Entry& from) {
    joint.turning = read_coordinate(reader, from, turn, drive, joint.turn_law) ? Turning::hinge : Turning::locked;
  };
  const auto read_slide = [&](const Entry& from) {
    joint.slides = read_coordinate(reader, from, slide, drive, joint.slide_law);
  };
  switch (type) {
    case revolute:
      entry.allow(turn.keys(keys({"axis"})));
      read_turn(entry);
      break;
    case prismatic:
      entry.allow(slide.keys(keys({"axis"})));
      read_slide(entry);
      break;
    case cylindrical:
      entry.allow(keys({"axis", "turn", "slide"}));
      entry["turn"].allow(turn.keys({}));
      entry["slide"].allow(slide.keys({}));
      read_turn(entry["turn"]);
      read_slide(entry["slide"]);
      break;
    case universal:
      entry.allow(keys({"axis", "second_axis"}));
      if (std::abs(dot(entry["axis"].direction(), entry["second_axis"].direction())) > 1e-3)
        entry["second_axis"].fail("it must be at right angles to axis");
      joint.turning = Turning::universal;
      joint.pose.orientation = axes_along(entry["axis"].direction(), entry["second_axis"].direction());
      return;
    case prescribed:
      entry.allow(keys({"displacement", "rotation", "rotation_deg"}));
      return read_prescribed(reader, entry, drive, joint);
    default:
      entry.allow(keys({}));
      joint.turning = type == spherical ? Turning::free : Turning::locked;
      return;
  }
  joint.pose.orientation = axes_of(entry["axis"].direction());
}

}  // namespace

void read_joints(Reader& reader, const Entry& list) {
  Model& model = reader.job.model;
  for (const Entry& entry : list.items()) {
    Joint joint{.where = entry.where()};
    Drive drive;
    read_joint_type(reader, entry, drive, joint);
    if (std::any_of(drive.begin(), drive.end(), [](const Course& course) { return !course.table.empty(); })) {
      joint.drive = static_cast<int>(model.drives.size());
      model.drives.push_back(std::move(drive));
    }
    const Sides sides(reader, entry);
    joint.pose.position = sides.at();
    sides.add(Named::Kind::joint, joint, model.joints, turn_pose);
  }
}

void read_springs(Reader& reader, const Entry& list) {
  for (const Entry& entry : list.items()) {
    entry.allow({"name", "between", "points", "stiffness", "damping", "rest_length", "tension_only"});
    const Sides sides(reader, entry);
    AxialSpring spring{.points = {sides.point(0), sides.point(1)}};
    if (entry["points"] || sides.is_ground(0) || sides.is_ground(1)) {
      const std::vector<Entry> points =
          entry["points"].items(2, "the two ends, [[x, y, z], [x, y, z]], which a spring to the ground needs");
      spring.points = {points[0].vector(), points[1].vector()};
    }
    const double length = norm(spring.points[1] - spring.points[0]);
    spring.stiffness = entry["damping"] ? entry["stiffness"].not_negative(0.0) : entry["stiffness"].not_negative();
    spring.damping = entry["damping"].not_negative(0.0);
    spring.rest_length = entry["rest_length"].not_negative(length);
    spring.tension_only = entry["tension_only"].flag(false);
    if (length == 0.0 && spring.rest_length + spring.damping > 0.0)
      entry.fail("its ends coincide, so it has no direction; give points that are apart, or use a bushing");
    sides.add(Named::Kind::spring, spring, reader.job.model.springs, [](AxialSpring& copy, const Pose& pose) {
      for (Vec3& point : copy.points) point = (pose * Pose{point, {}}).position;
    });
  }
}

void read_bushings(Reader& reader, const Entry& list) {
  for (const Entry& entry : list.items()) {
    entry.allow({"name", "between", "at", "orientation", "stiffness", "damping"});
    const Sides sides(reader, entry);
    const auto matrix = [&](const Entry& given) { return semidefinite(given.matrix(6), given.where()); };
    const Entry damping = entry["damping"];
    const Bushing bushing{.pose = {sides.at(), entry["orientation"].orientation()},
                          .stiffness = entry["stiffness"] || !damping ? matrix(entry["stiffness"]) : Mat6{},
                          .damping = damping ? matrix(damping) : Mat6{}};
    sides.add(Named::Kind::bushing, bushing, reader.job.model.bushings, turn_pose);
  }
}

}  // namespace samara::yaml
