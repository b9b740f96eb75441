#include "analysis/linearisation.hpp"

#include <algorithm>
#include <map>

namespace samara {
namespace {

/// The derivative by angle, at one of `count` evenly spaced points, of the trigonometric polynomial that is one at the
/// point `behind` places before it and zero at the rest.
double harmonic_slope(int count, int behind) {
  double sum = 0.0;
  for (int k = 1; 2 * k < count; ++k) sum -= 2.0 * k * std::sin(2.0 * std::numbers::pi * k * behind / count) / count;
  return sum;
}

/// What takes a block's equations to global axes and the model's units. Its transpose takes unknowns the other way.
Mat6 to_global_matrix(const Frame& frame) {
  Mat6 matrix;
  for (int i = 0; i < block_size; ++i) {
    for (int j = i / 3 * 3; j < i / 3 * 3 + 3; ++j) matrix[i][j] = frame.axes.column(j % 3)[i % 3] / frame.scale[i / 3];
  }
  return matrix;
}

}  // namespace

Linearisation::Linearisation(System& system)
    : system_(system),
      matrix_(system.pattern(), system.numbering().global, system.numbering().owned, system.ranks(), "st_"),
      shell_(system, false, ""),
      blocks_(system.by_id(system.numbering().global)) {}

void Linearisation::look_at(const Request& at_rest) {
  stage_ = at_rest.stage;
  stage_.linearises = true;
  for (const Rotor& rotor : system_.mesh().model().rotors) stage_.air = rotor.aerodynamics.in_modes ? stage_.air : 0.0;
  system_.schedule().open(0, at_rest);
  system_.schedule().set_activity(0, Activity::renewing);
  system_.begin();
  system_.evaluate_guess();
  frames_ = system_.by_id(system_.owned_values(system_.context().frames));
}

Stage Linearisation::mixed(double stiffness, double damping, double mass) const {
  Stage stage = stage_;
  stage.position = stiffness;
  stage.velocity = damping;
  stage.acceleration = mass;
  stage.frozen = false;
  return stage;
}

void Linearisation::fill_buffer(const Stage& stage) {
  system_.schedule().restage(0, stage);
  system_.schedule().send();
  system_.evaluate_guess();
  system_.tangent();
}

Matrix Linearisation::assemble(const Stage& stage) {
  static Label label = "samara::linearise";
  const Region region(label);
  fill_buffer(stage);
  matrix_.assemble(system_.context().tangent);
  return copy_of(matrix_.mat());
}

Pencil Linearisation::pencil() {
  Pencil result{assemble(mixed(1.0, 0.0, 0.0)), assemble(mixed(0.0, 1.0, 0.0)), assemble(mixed(0.0, 0.0, 1.0))};
  if (system_.has_loops(0)) return result;  // Their joints give more in a stage that has mass.
  result.unassembled = [this](double damping, double mass) {
    fill_buffer(mixed(1.0, damping, mass));
    shell_.refresh();
    return shell_.mat();
  };
  return result;
}

Matrix Linearisation::stiffness(double factor) {
  Stage stage = stage_;
  stage.stress = factor;
  stage.spin = std::sqrt(factor) * stage.spin;
  return assemble(stage);
}

/// With r the turn of the whole rotor, this takes K r out of the columns for the hub's turn about the axis.
void Linearisation::free_spin(Pencil& pencil, const Place& hub) const {
  const std::vector<Motion> motions = system_.owned_values(system_.context().motions);
  const int hub_id = system_.mesh().node_of_vertex(system_.mesh().vertex(hub));
  const Vec3& own_axis = system_.mesh().model().spin.axis;
  const Vec3 axis = norm(stage_.spin) > 0.0 ? normalized(stage_.spin) : frames_[hub_id].axes * own_axis;
  std::vector<double> turn;
  for (std::size_t b = 0; b < motions.size(); ++b) {
    const Block& block = system_.blocks()[b];
    const Frame& frame = frames_[system_.directory().ids[b]];
    const Vec6 local =
        transpose_times(frame.axes, Vec6{cross(axis, block.position - stage_.centre + motions[b].displacement), axis});
    for (int i = 0; i < block_size; ++i)
      turn.push_back(block.is_node && block.spins ? local[i] / frame.scale[i / 3] : 0.0);
  }
  std::vector<double> load(turn.size());
  const Multiplier multiplier(pencil.stiffness);
  multiplier(pencil.stiffness, turn.data(), load.data());
  const Vec3 selector = frames_[hub_id].scale[1] * transpose_times(frames_[hub_id].axes, axis);
  std::vector<PetscInt> rows;
  std::vector<PetscInt> columns;
  std::vector<double> values;
  Pencil::Relief relief{load, std::vector<double>(load.size())};
  for (std::size_t k = 0; k < load.size(); ++k) {
    const std::size_t block = k / block_size;
    if (!system_.blocks()[block].is_node) relief.load[k] = 0.0;
    if (system_.directory().ids[block] == hub_id && k % block_size >= 3)
      relief.selector[k] = selector[static_cast<int>(k % 3)];
    for (int i = 0; i < 3 && system_.blocks()[block].is_node; ++i) {
      rows.push_back(static_cast<PetscInt>(block_size * system_.numbering().global[0] + static_cast<std::int64_t>(k)));
      columns.push_back(static_cast<PetscInt>(block_size * blocks_[hub_id] + 3 + i));
      values.push_back(load[k] * selector[i]);
    }
  }
  pencil.relief = std::move(relief);
  add_to(pencil.stiffness, -1.0,
         matrix_of_entries(system_.ranks(), static_cast<PetscInt>(load.size()), rows, columns, values));
}

/// Let z be a pattern of motion that stands still while the rotor turns through it, and is the rotor's own unknowns x
/// at this instant. Then x' = z' + A z. A takes the slope from blade to blade, and turns a node on the axis backwards.
void Linearisation::fix_frame(Pencil& pencil, const Symmetry& symmetry) const {
  pencil.unassembled = nullptr;
  const Mesh& mesh = system_.mesh();
  const Spin& spin = mesh.model().spin;
  const PetscInt size = block_size * system_.numbering().owned;
  const std::int64_t first = size == 0 ? 0 : system_.numbering().global[0];
  std::vector<PetscInt> rows;
  std::vector<PetscInt> columns;
  std::vector<double> values;
  const auto couple = [&](const Place& to, const Place& from, const Mat3& matrix) {
    const auto [first_row, nodes] = nodes_of(mesh, to);
    for (int row = first_row, column = nodes_of(mesh, from).first; row < first_row + nodes; ++row, ++column) {
      for (int k = 0; k < 18 && blocks_[row] >= first && block_size * (blocks_[row] - first) < size; ++k) {
        const int half = k / 9;
        rows.push_back(static_cast<PetscInt>(block_size * blocks_[row] + 3 * half + k % 3));
        columns.push_back(static_cast<PetscInt>(block_size * blocks_[column] + 3 * half + k / 3 % 3));
        values.push_back(norm(stage_.spin) * matrix.column(k / 3 % 3)[k % 3] * frames_[column].scale[half] /
                         frames_[row].scale[half]);
      }
    }
  };
  for (const Place& part : symmetry.axial) couple(part, part, skew(-spin.axis));
  for (const Ring& ring : symmetry.rings) {
    const int count = static_cast<int>(ring.size());
    for (int k = 0; k < count * count; ++k) {
      const int to = k / count;
      const int from = k % count;
      if (to != from)
        couple(ring[to], ring[from], harmonic_slope(count, to - from) * matrix_of(ring_turn(spin, count, from, to)));
    }
  }
  const Matrix turning = matrix_of_entries(system_.ranks(), size, rows, columns, values);
  const Matrix momentum = product(pencil.mass, turning);
  add_to(pencil.damping, 1.0, momentum);
  add_to(pencil.stiffness, 1.0, product(pencil.damping, turning));
  add_to(pencil.damping, 1.0, momentum);
}

std::vector<int> Linearisation::multipliers() const {
  std::vector<int> indices;
  for (int k = 0; k < block_size * system_.numbering().owned; ++k) {
    if (!system_.blocks()[k / block_size].is_node) indices.push_back(k);
  }
  return indices;
}

std::vector<Complex6> Linearisation::in_global_axes(const std::vector<Complex>& own, bool is_load) const {
  std::vector<Complex6> blocks(system_.numbering().owned);
  for (std::size_t k = 0; k < own.size(); ++k) {
    const double scale = frames_[system_.directory().ids[k / block_size]].scale[k % block_size / 3];
    blocks[k / block_size][static_cast<int>(k % block_size)] = is_load ? own[k] / scale : own[k] * scale;
  }
  blocks = system_.by_id(std::move(blocks));
  blocks.resize(system_.mesh().nodes());
  for (std::size_t n = 0; n < blocks.size(); ++n) blocks[n] = frames_[n].axes * blocks[n];
  return blocks;
}

/// On all ranks, with rows and columns by id. Those of multipliers stay in the joint's axes.
std::vector<LinearModel::Entry> Linearisation::entries_of(Mat matrix) const {
  std::vector<int> ids(blocks_.size());
  for (std::size_t id = 0; id < ids.size(); ++id) ids[blocks_[id]] = static_cast<int>(id);
  std::vector<LinearModel::Entry> entries;
  for (int b = 0; b < system_.numbering().owned; ++b) {
    std::map<int, Mat6> row_of_blocks;
    for (int i = 0; i < block_size; ++i) {
      const auto row = static_cast<PetscInt>(block_size * system_.numbering().global[b] + i);
      PetscInt count = 0;
      const PetscInt* columns = nullptr;
      const double* values = nullptr;
      check(MatGetRow(matrix, row, &count, &columns, &values));
      for (PetscInt k = 0; k < count; ++k)
        row_of_blocks[ids[columns[k] / block_size]][i][static_cast<int>(columns[k] % block_size)] = values[k];
      check(MatRestoreRow(matrix, row, &count, &columns, &values));
    }
    const int id = system_.directory().ids[b];
    const Mat6 left = to_global_matrix(frames_[id]);
    for (const auto& [other, block] : row_of_blocks) {
      const Mat6 right = to_global_matrix(frames_[other]);
      for (int k = 0; k < block_size * block_size; ++k) {
        const double value = dot(left[k / block_size], block * right[k % block_size]);
        if (value != 0.0)
          entries.push_back({block_size * id + k / block_size, block_size * other + k % block_size, value});
      }
    }
  }
  entries = system_.ranks().joined(std::move(entries));
  std::ranges::sort(entries, {}, [](const LinearModel::Entry& entry) { return std::pair{entry.row, entry.column}; });
  return entries;
}

LinearModel Linearisation::in_global_axes(const Pencil& pencil) const {
  LinearModel result{entries_of(pencil.mass), entries_of(pencil.damping)};
  const int motions = block_size * system_.mesh().nodes();
  int last_row = none;
  for (const LinearModel::Entry& entry : entries_of(pencil.stiffness)) {
    if (entry.column >= motions) continue;
    if (entry.row < motions) {
      result.stiffness.push_back(entry);
      continue;
    }
    if (std::exchange(last_row, entry.row) != entry.row)
      result.rows.push_back({(entry.row - motions) / block_size, entry.row % block_size});
    result.constraints.push_back({static_cast<int>(result.rows.size()) - 1, entry.column, entry.value});
  }
  return result;
}

}  // namespace samara
