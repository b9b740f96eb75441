#pragma once

#include <vector>

#include "model/probes.hpp"

namespace samara {

/// Independent models that are solved together, as the parts of one. A single run is an ensemble of one.
class Ensemble {
public:
  /// Where a member's items start in the whole.
  struct Starts {
    int joints = 0;
    int factors = 0;
    int drives = 0;
    // Among the probes:
    int places = 0;
    int sections = 0;
    int probed_joints = 0;
    int probed_springs = 0;
    int probed_bushings = 0;
    // Among the parts:
    int bodies = 0;
    int beams = 0;
    int rotors = 0;
  };

  /// `model` must outlive this.
  void add(const Model& model, const Probes& probes);

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  /// As it was given, with its gravity, spin and analysis.
  [[nodiscard]] const Model& member(int index) const { return *members_[index]; }
  /// `index` may be the size, which gives the ends.
  [[nodiscard]] const Starts& starts(int index) const { return starts_[index]; }
  /// A member's place, as a place of the whole.
  [[nodiscard]] Place place(int member, Place own) const {
    own.index += own.kind == Place::Kind::body ? starts_[member].bodies : starts_[member].beams;
    return own;
  }

  /// All members' parts, links and loads, and the first member's spin.
  [[nodiscard]] const Model& whole() const { return whole_; }
  [[nodiscard]] const Probes& probes() const { return probes_; }

private:
  std::vector<const Model*> members_;
  std::vector<Starts> starts_{Starts{}};
  Model whole_;
  Probes probes_;
};

}  // namespace samara
