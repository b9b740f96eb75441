#include "system/batches.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "model/connections.hpp"
#include "system/rider_setup.hpp"

namespace samara {
namespace {

class ShareBuilder {
public:
  ShareBuilder(const Mesh& mesh, const Skeleton& skeleton, const Numbering& numbering, int rank)
      : mesh_(mesh), model_(mesh.model()), skeleton_(skeleton), numbering_(numbering), rank_(rank) {}

  Share build() && {
    share_.blocks.resize(numbering_.blocks());
    share_.directory.places.resize(numbering_.blocks());
    share_.directory.ids.resize(numbering_.blocks());
    share_.pattern.leaders.assign(numbering_.blocks(), Pattern::is_node);
    add_vertices();
    add_beams();
    share_.batches.rotors = make_rotors(mesh_, numbering_, share_);
    share_.batches.couplings = make_couplings(mesh_, share_);
    add_dampers();
    add_bodies();
    add_loads();
    add_springs();
    add_bushings();
    add_joints();
    for (const int block : share_.pattern.piece_blocks) ++share_.blocks[block].pieces;
    return std::move(share_);
  }

private:
  /// What the copies of an element share.
  struct Prototype {
    BeamElement element;
    std::vector<Vec3> nodes;
  };

  [[nodiscard]] bool owns(int vertex) const { return numbering_.vertex_ranks[vertex] == rank_; }

  [[nodiscard]] int node_block(int beam, int element, int node) const {
    const int vertex = mesh_.vertex(beam, element);
    return node < mesh_.shape(beam).order ? numbering_.vertex_blocks[vertex] + node
                                          : numbering_.vertex_blocks[vertex + 1];
  }

  void add_vertices() {
    for (int v = 0; v < mesh_.vertices(); ++v) {
      const int block = numbering_.vertex_blocks[v];
      if (block == none) continue;
      const Skeleton::Vertex& vertex = skeleton_.vertices[v];
      const Place place = share_.directory.places[block] = mesh_.place(v);
      share_.directory.ids[block] = mesh_.node_of_vertex(v);
      share_.blocks[block] = {vertex.position,          vertex.magnitudes,
                              mesh_.part(place).member, 0,
                              vertex.carrier,           true,
                              spins(model_, place),     {vertex.accelerates[0], vertex.accelerates[1]}};
    }
  }

  /// Returns the element's blocks.
  std::vector<int> add_nodes(int beam, int element, const std::vector<Vec3>& nodes) {
    const BeamShape& shape = mesh_.shape(beam);
    const Span span = mesh_.division(beam).span(element);
    const Beam& part = model_.beams[beam];
    std::vector<int> blocks;
    for (int j = 0; j <= shape.order; ++j) {
      const int block = blocks.emplace_back(node_block(beam, element, j));
      if (j == 0 || j == shape.order) continue;
      share_.blocks[block] = {(part.pose * Pose{nodes[j], {}}).position,
                              node_magnitudes(shape, span, j),
                              part.member,
                              0,
                              none,
                              true,
                              part.spins};
      share_.directory.ids[block] = mesh_.node(beam, element, j);
      share_.directory.places[block] = {Place::Kind::beam, beam, span.station(lobatto_rule(shape.order + 1).points[j])};
    }
    return blocks;
  }

  void add_beams() {
    std::vector<std::vector<const DistributedLoad*>> loads(model_.beams.size());
    for (const DistributedLoad& load : model_.distributed_loads) loads[load.beam].push_back(&load);
    BeamBatch::Builder builder;
    std::map<std::pair<int, int>, Prototype> prototypes;
    share_.directory.beam_elements.assign(mesh_.vertices(), none);
    for (int beam = 0; beam < std::ssize(model_.beams); ++beam) {
      for (int e = 0; e < mesh_.division(beam).elements(); ++e) {
        if (!owns(mesh_.vertex(beam, e))) continue;
        const auto [known, is_new] = prototypes.try_emplace({mesh_.division_index(beam), e});
        const Form form =
            is_new || !loads[beam].empty() ? make_form(mesh_.shape(beam), mesh_.division(beam), e) : Form{};
        if (is_new) known->second = {builder.store(form, mesh_.shape(beam)), form.nodes};
        const Piece piece = share_.pattern.add(add_nodes(beam, e, known->second.nodes), model_.beams[beam].member);
        share_.directory.beam_elements[mesh_.vertex(beam, e)] =
            builder.add(known->second.element, piece, model_.beams[beam].pose.orientation);
        for (const DistributedLoad* load : loads[beam]) builder.add_load(form, *load);
      }
    }
    share_.batches.beams = BeamBatch(std::move(builder));
  }

  void add_dampers() {
    std::vector<Piece> pieces;
    for (int beam = 0; beam < std::ssize(model_.beams); ++beam) {
      if (mesh_.shape(beam).modal_damping.empty() || !owns(mesh_.vertex(beam, 0))) continue;
      std::vector<int> blocks(mesh_.division(beam).elements() * mesh_.shape(beam).order + 1);
      std::iota(blocks.begin(), blocks.end(), node_block(beam, 0, 0));
      pieces.push_back(share_.pattern.add(blocks, model_.beams[beam].member));
      share_.directory.damped_beams.push_back(beam);
    }
    share_.batches.dampers = ModalDamperBatch(pieces);
  }

  /// `blocks` are the sides' and the multipliers', and `points` those that the sides carry.
  Link link(const std::array<int, 3>& blocks, const std::array<Vec3, 2>& points) {
    Link result;
    std::vector<int> present;
    for (int k = 0; k < 3; ++k) {
      result.blocks[k] = blocks[k];
      if (blocks[k] == none) continue;
      present.push_back(blocks[k]);
      if (k < 2) result.arms[k] = points[k] - share_.blocks[blocks[k]].position;
    }
    result.piece = share_.pattern.add(present, share_.blocks[present[0]].member);
    return result;
  }
  Link link(const std::array<Place, 2>& between, const std::array<Vec3, 2>& points, int multipliers = none) {
    const auto block = [&](const Place& place) {
      return place.kind == Place::Kind::ground ? none : numbering_.vertex_blocks[mesh_.vertex(place)];
    };
    return link({block(between[0]), block(between[1]), multipliers}, points);
  }
  [[nodiscard]] bool evaluates(const std::array<Place, 2>& between) const {
    return numbering_.rank_of(mesh_.vertex(between[0]), mesh_.vertex(between[1])) == rank_;
  }

  void add_bodies() {
    std::vector<BodyElement> elements;
    for (int b = 0; b < std::ssize(model_.bodies); ++b) {
      const Body& body = model_.bodies[b];
      if (!owns(b)) continue;
      elements.push_back({link({none, numbering_.vertex_blocks[b], none}, {Vec3{}, body.pose.position}),
                          placed({body.mass, {}, body.inertia}, {{}, body.pose.orientation})});
    }
    share_.batches.bodies = LinkBatch(elements);
  }

  /// The block that a load acts on, if this rank applies it.
  [[nodiscard]] int loaded_block(const PointLoad& load) const {
    if (!load.on_existing_node)
      return owns(mesh_.vertex(load.at)) ? numbering_.vertex_blocks[mesh_.vertex(load.at)] : none;
    const Division& division = mesh_.division(load.at.index);
    const int element = division.element_at(load.at.station);
    if (!owns(mesh_.vertex(load.at.index, element))) return none;
    const std::vector<double>& nodes = lobatto_rule(mesh_.shape(load.at.index).order + 1).points;
    const double xi = division.span(element).xi(load.at.station);
    const auto nearest = std::ranges::min_element(nodes, {}, [&](double node) { return std::abs(node - xi); });
    return node_block(load.at.index, element, static_cast<int>(nearest - nodes.begin()));
  }

  void add_loads() {
    std::vector<LoadElement> elements;
    for (const PointLoad& load : model_.point_loads) {
      const int block = loaded_block(load);
      if (block != none)
        elements.push_back({link({none, block, none}, {Vec3{}, load.point}), load.load, load.factor, load.follows});
    }
    for (const CouplingPoint& point : model_.coupling_points) {
      if (point.at.kind == Place::Kind::body && owns(point.at.index))
        elements.push_back({link({none, numbering_.vertex_blocks[point.at.index], none}, {Vec3{}, point.point}),
                            {},
                            point.factor,
                            false,
                            true});
    }
    share_.batches.loads = LinkBatch(elements);
  }

  void add_springs() {
    std::vector<SpringElement> elements;
    for (const AxialSpring& s : model_.springs) {
      share_.directory.springs.push_back(evaluates(s.between) ? static_cast<int>(elements.size()) : none);
      if (!evaluates(s.between)) continue;
      elements.push_back({link(s.between, s.points), s.points[1] - s.points[0], s.stiffness, s.damping, s.rest_length,
                          s.tension_only});
    }
    share_.batches.springs = LinkBatch(elements);
  }

  void add_bushings() {
    std::vector<BushingElement> elements;
    for (const Bushing& b : model_.bushings) {
      share_.directory.bushings.push_back(evaluates(b.between) ? static_cast<int>(elements.size()) : none);
      if (evaluates(b.between))
        elements.push_back(
            {link(b.between, {b.pose.position, b.pose.position}), b.pose.orientation, b.stiffness, b.damping});
    }
    share_.batches.bushings = LinkBatch(elements);
  }

  void add_joints() {
    std::vector<JointElement> elements;
    for (std::size_t j = 0; j < model_.joints.size(); ++j) {
      const Joint& joint = model_.joints[j];
      const Skeleton::JointRole& role = skeleton_.joints[j];
      const int block = numbering_.joint_blocks[j];
      share_.directory.joints.push_back(block == none ? none : static_cast<int>(elements.size()));
      if (block == none) continue;
      share_.blocks[block] = {joint.pose.position,
                              role.magnitudes,
                              mesh_.part(joint.between[role.vertices[0] == none ? 1 : 0]).member,
                              0,
                              none,
                              false};
      share_.directory.ids[block] = mesh_.nodes() + static_cast<int>(j);
      share_.pattern.leaders[block] =
          role.child == none ? Pattern::needs_pivoting : numbering_.vertex_blocks[role.child];
      elements.push_back({link(joint.between, {joint.pose.position, joint.pose.position}, block),
                          joint.pose.orientation, joint.turning, joint.slides, role.in_loop,
                          is_free_bearing(model_, joint), joint.drive, joint.turn_law, joint.slide_law});
      elements.back().piece.is_bearing = share_.pattern.pieces.back().is_bearing = keeps_turning(model_, joint);
    }
    share_.batches.joints = LinkBatch(elements);
  }

  const Mesh& mesh_;
  const Model& model_;
  const Skeleton& skeleton_;
  const Numbering& numbering_;
  int rank_;
  Share share_;
};

}  // namespace

Share make_share(const Mesh& mesh, const Skeleton& skeleton, const Numbering& numbering, int rank) {
  return ShareBuilder(mesh, skeleton, numbering, rank).build();
}

}  // namespace samara
