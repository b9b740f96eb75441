#include "system/system.hpp"

#include <algorithm>
#include <limits>

#include "runtime/session.hpp"
#include "system/partition.hpp"

namespace samara {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// The larger weighted length of the two halves, squared.
SAMARA_INLINE double weighted_square(const Frame& frame, const Vec6& a) {
  const double linear = frame.weight[0] * frame.weight[0] * dot(a.linear, a.linear);
  const double angular = frame.weight[1] * frame.weight[1] * dot(a.angular, a.angular);
  if (linear + angular < infinite) return linear > angular ? linear : angular;
  return infinite;
}

void count_turns(const Context& context, const Array<JointElement>& joints) {
  static Label label = "samara::joint::count_turns";
  JointElement* elements = joints.data();
  for_each(
      label, joints.size(), KOKKOS_LAMBDA(int j) {
        if (elements[j].turning == Turning::hinge || elements[j].drive >= 0)
          elements[j].accepted_angle = elements[j].angle(context);
      });
}

}  // namespace

System::System(const Model& model) : System(Mesh(model)) {}

System::System(const Mesh& mesh) : System(mesh, make_skeleton(mesh)) {}

System::System(Mesh mesh, const Skeleton& skeleton)
    : mesh_(std::move(mesh)),
      has_loops_(std::ranges::any_of(skeleton.joints, &Skeleton::JointRole::in_loop)),
      numbering_(make_numbering(mesh_, skeleton, partition(mesh_), world_rank(), world_size())),
      share_(make_share(mesh_, skeleton, numbering_, world_rank())),
      state_(share_.blocks, skeleton.carriers),
      schedule_(mesh_.model()),
      halo_(numbering_),
      gather_("samara::residual", share_.pattern.piece_blocks),
      pieces_(upload("samara::pattern::pieces", share_.pattern.pieces)),
      piece_blocks_(upload("samara::pattern::blocks", share_.pattern.piece_blocks)),
      tangent_(allocate<double>("samara::tangent::buffer", share_.pattern.entries)),
      unknowns_(cleared<Vec6>("samara::unknowns", numbering_.blocks())),
      residual_(cleared<Vec6>("samara::residual", numbering_.blocks())) {
  state_.expose(context_);
  schedule_.expose(context_);
  context_.piece_blocks = piece_blocks_.data();
  context_.residual = gather_.slots();
  context_.tangent = tangent_.data();
}

void System::begin(const Stage& stage, double time) {
  context_.stage = stage;
  context_.stage.gravity = stage.load * mesh_.model().gravity;
  schedule_.set(time, stage);
}

void System::begin_step(const Stage& stage, double time, const TimeStep& step, int predictor_order) {
  begin(stage, time);
  state_.predict(context_.stage, context_.drives, step, predictor_order);
}

void System::begin_held(const Stage& stage, double time) {
  begin(stage, time);
  state_.hold(context_.stage);
}

void System::update() {
  halo_.spread(unknowns_.data());
  state_.update(context_.stage, unknowns_.data());
}

const Vec6* System::residual() {
  static Label label = "samara::residual";
  const Region region(label);
  share_.batches.for_all([&](const auto& batch) { batch.residual(context_); });
  const Frame* frames = context_.frames;
  Vec6* residual = residual_.data();
  gather_.sum(KOKKOS_LAMBDA(int block, const Vec6& sum) { residual[block] = frames[block].to_local(sum); });
  halo_.collect(residual);
  return residual;
}

void System::tangent(double shift) {
  static Label label = "samara::tangent";
  static Label shift_label = "samara::tangent::shift";
  const Region region(label);
  share_.batches.for_all([&](const auto& batch) { batch.tangent(context_); });
  if (shift == 0.0) return;
  const Piece* pieces = pieces_.data();
  const Context context = context_;
  for_each(
      shift_label, pieces_.size(), KOKKOS_LAMBDA(int p) {
        const Piece& piece = pieces[p];
        for (int i = 0; i < piece.size(); ++i) {
          if (context.blocks[context.piece_blocks[piece.first + i / block_size]].is_node)
            context.tangent[piece.entry + i * (piece.size() + 1)] += shift;
        }
      });
}

void System::evaluate_guess() {
  clear(unknowns_);
  update();
  residual();
}

void System::accept(const TimeStep& step) {
  state_.accept(step);
  count_turns(context_, share_.batches.joints.elements());
}

void System::accept_held() {
  state_.accept_held();
  count_turns(context_, share_.batches.joints.elements());
}

void System::launch() {
  const Model& model = mesh_.model();
  std::vector<Vec6> rigid(numbering_.blocks());
  for (int b = 0; b < numbering_.blocks(); ++b) {
    Place place = share_.directory.places[b];
    if (place.kind == Place::Kind::ground) continue;
    rigid[b] = mesh_.part(place).velocity;
    if (norm(rigid[b].angular) == 0.0) continue;
    place.station = 0.0;
    rigid[b].linear += cross(rigid[b].angular, share_.blocks[b].position - reference_pose(model, place).position);
  }
  state_.launch({.spin = model.spin.angular_velocity, .centre = model.spin.centre},
                upload("samara::state::initial_velocities", rigid));
}

System::Sizes System::measure(Vec6* reference, bool remember) const {
  static Label label = "samara::measure";
  using Extremes = Kokkos::MinMax<double>;  // Two maxima in one pass: the first is negated.
  const Block* blocks = context_.blocks;
  const Frame* frames = context_.frames;
  const Vec6* unknowns = unknowns_.data();
  const Vec6* residual = residual_.data();
  Extremes::value_type extremes;
  reduce(
      label, numbering_.owned,
      KOKKOS_LAMBDA(int b, Extremes::value_type& partial) {
        const double change = blocks[b].is_node ? weighted_square(frames[b], unknowns[b] - reference[b]) : 0.0;
        const double imbalance = weighted_square(frames[b], residual[b]);
        if (-change < partial.min_val) partial.min_val = -change;
        if (imbalance > partial.max_val) partial.max_val = imbalance;
        if (remember) reference[b] = unknowns[b];
      },
      Extremes(extremes));
  double squares[] = {std::max(-extremes.min_val, 0.0), std::max(extremes.max_val, 0.0)};
  if (world_size() > 1) MPI_Allreduce(MPI_IN_PLACE, squares, 2, MPI_DOUBLE, MPI_MAX, PETSC_COMM_WORLD);
  return {std::sqrt(squares[0]), std::sqrt(squares[1])};
}

std::string System::worst_place() const {
  const std::vector<Vec6> residual = download(residual_);
  std::vector<Frame> frames(residual.size());
  to_host(frames.data(), context_.frames, frames.size());
  double largest = -1.0;
  int worst = none;
  for (int b = 0; b < numbering_.owned; ++b) {
    if (weighted_square(frames[b], residual[b]) <= largest) continue;
    largest = weighted_square(frames[b], residual[b]);
    worst = b;
  }
  std::string name;
  if (largest == world_max(largest)) {
    const auto joint = std::ranges::find(numbering_.joint_blocks, worst) - numbering_.joint_blocks.begin();
    name = share_.blocks[worst].is_node ? place_name(mesh_.model(), share_.directory.places[worst])
                                        : "joint " + mesh_.model().joints[joint].name;
  }
  return first_text(name);
}

std::vector<int> System::open_joints(double limit, double time) const {
  static Label label = "samara::joint::violation";
  const Context context = context_;
  const Array<JointElement>& joints = share_.batches.joints.elements();
  const JointElement* elements = joints.data();
  double largest = 0.0;
  reduce(
      label, joints.size(),
      KOKKOS_LAMBDA(int j, double& partial) {
        const double violation = elements[j].violation(context, time);
        if (violation > partial) partial = violation;
      },
      Kokkos::Max<double>(largest));
  if (world_max(largest) <= limit) return {};

  // The joints of a loop share its misfit, though not evenly.
  const Array<double> violations("samara::joint::violations", joints.size());
  for_each(
      label, joints.size(), KOKKOS_LAMBDA(int j) { violations(j) = elements[j].violation(context, time); });
  const std::vector<double> local = download(violations);
  std::vector<double> all;
  for (const int element : share_.directory.joints) all.push_back(element == none ? 0.0 : local[element]);
  MPI_Allreduce(MPI_IN_PLACE, all.data(), static_cast<int>(all.size()), MPI_DOUBLE, MPI_MAX, PETSC_COMM_WORLD);
  const double notable = 1e-3 * *std::ranges::max_element(all);
  std::vector<int> open;
  for (int j = 0; j < std::ssize(all); ++j) {
    if (all[j] > notable) open.push_back(j);
  }
  return open;
}

}  // namespace samara
