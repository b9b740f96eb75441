#pragma once

#include <string>
#include <vector>

#include "elements/beam_batch.hpp"
#include "elements/body.hpp"
#include "elements/coupling_batch.hpp"
#include "elements/joint.hpp"
#include "elements/link_batch.hpp"
#include "elements/modal_damper.hpp"
#include "elements/rotor_batch.hpp"
#include "elements/spring.hpp"
#include "system/numbering.hpp"
#include "system/pattern.hpp"

namespace samara {

/// A rank's elements, by kind.
struct Batches {
  BeamBatch beams;
  RotorBatch rotors;
  CouplingBatch couplings;
  ModalDamperBatch dampers;
  LinkBatch<BodyElement> bodies;
  LinkBatch<LoadElement> loads;
  LinkBatch<SpringElement> springs;
  LinkBatch<BushingElement> bushings;
  LinkBatch<JointElement> joints;

  template <class Visit>
  void for_all(const Visit& visit) const {
    visit(beams);
    visit(rotors);
    visit(couplings);
    visit(dampers);
    visit(bodies);
    visit(loads);
    visit(springs);
    visit(bushings);
    visit(joints);
  }
};

/// Where the model's items are in this rank's batches; none for those on other ranks.
struct Directory {
  std::vector<int> beam_elements;  ///< By root-side vertex. An element's piece has the same index.
  std::vector<int> joints;
  std::vector<int> springs;
  std::vector<int> bushings;
  std::vector<int> damped_beams;  ///< The beam of each modal damper.
  std::vector<Place> places;      ///< Of each node's block.
  /// For each block, a number that is the same on any number of ranks: the mesh's for a node, and then the joints.
  std::vector<int> ids;
};

/// A rank's share of a model.
struct Share {
  Batches batches;
  Pattern pattern;
  Directory directory;
  std::vector<Block> blocks;
};

[[nodiscard]] Share make_share(const Mesh& mesh, const Skeleton& skeleton, const Numbering& numbering, int rank);

}  // namespace samara
