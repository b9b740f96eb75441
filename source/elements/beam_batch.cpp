#include "elements/beam_batch.hpp"

namespace samara {

std::size_t BeamBatch::Builder::reserve(std::size_t count) {
  const std::size_t start = (pool_.size() + max_lanes - 1) / max_lanes * max_lanes;
  pool_.resize(start + count);
  return start;
}

std::size_t BeamBatch::Builder::store_shapes(const Form& form, int stride) {
  const std::size_t nodes = form.nodes.size();
  std::vector<double> points;
  for (const auto& point : form.rule.points) points.push_back(point.xi);
  const auto [known, is_new] = shapes_.try_emplace({nodes, points});
  if (!is_new) return known->second;

  const std::size_t node_stride = round_up(static_cast<int>(nodes), max_lanes);
  known->second = reserve(2 * (nodes * stride + points.size() * node_stride));
  double* by_node = &pool_[known->second];
  double* by_point = by_node + 2 * nodes * stride;
  for (std::size_t q = 0; q < points.size(); ++q) {
    const Basis& basis = form.points[q].basis;
    for (std::size_t j = 0; j < nodes; ++j) {
      by_node[j * stride + q] = by_point[2 * q * node_stride + j] = basis.values[j];
      by_node[(nodes + j) * stride + q] = by_point[(2 * q + 1) * node_stride + j] = basis.slopes[j];
    }
  }
  return known->second;
}

BeamElement BeamBatch::Builder::store(const Form& form, const BeamShape& shape) {
  using Fields = SectionData<double>;
  BeamElement element;
  element.points = static_cast<int>(form.points.size());
  // Short rows are not padded. A pack then reads beyond its row, into lanes that are never summed.
  element.stride = 2 * element.points <= max_lanes ? element.points : round_up(element.points, max_lanes);
  element.law = {shape.damping, dot(shape.damping, shape.damping) > 0.0, shape.extension_twist};
  element.shapes = store_shapes(form, element.stride);

  element.sections = reserve(static_cast<std::size_t>(Fields::fields) * element.stride);
  for (int q = 0; q < element.points; ++q) {
    const Form::Point& point = form.points[q];
    const auto field = [&](int index) -> double& { return pool_[element.sections + index * element.stride + q]; };
    for (int i = 0; i < block_size; ++i) {
      for (int j = i; j < block_size; ++j) field(Fields::packed(i, j)) = point.stiffness[i][j];
    }
    field(Fields::mass_field) = point.inertia.mass;
    field(Fields::axes_field) = point.pose.orientation.w;
    field(Fields::metric_field) = 1.0 / point.jacobian;
    for (int i = 0; i < 3; ++i) {
      field(Fields::moment_field + i) = point.inertia.moment[i];
      field(Fields::axes_field + 1 + i) = point.pose.orientation.v[i];
      for (int j = i; j < 3; ++j)
        field(Fields::tensor_field + Fields::packed(i, j)) = point.inertia.tensor.column(j)[i];
    }
  }

  element.offsets = pool_.size();
  for (const Vec3& node : form.nodes) {
    for (int i = 0; i < 3; ++i) pool_.push_back(node[i] - form.nodes[0][i]);
  }
  return element;
}

int BeamBatch::Builder::add(BeamElement element, const Piece& piece, const Quat& placement) {
  element.piece = piece;
  element.placement = placement;
  element.has_own_sections = elements_.empty() || elements_.back().sections != element.sections;
  element.first_load = static_cast<int>(loads_.size());
  elements_.push_back(element);
  sizes_ = {sizes_.elements + 1, std::max(sizes_.nodes, piece.count), std::max(sizes_.points, element.points)};
  return sizes_.elements - 1;
}

void BeamBatch::Builder::add_load(const Form& form, const DistributedLoad& load) {
  if (load.stations.front() >= form.span.to || load.stations.back() <= form.span.from) return;
  BeamElement& element = elements_.back();
  std::vector<Vec6> values(element.points);
  std::vector<double> shares;
  for (int i = 0; i < block_size; ++i) {
    shares.assign(element.points, 0.0);
    for (std::size_t k = 1; k < load.stations.size(); ++k) {
      add_ramp(form.rule, form.span.xi(load.stations[k - 1]), form.span.xi(load.stations[k]), load.loads[k - 1][i],
               load.loads[k][i], shares);
    }
    for (int q = 0; q < element.points; ++q)
      values[q][i] = shares[q] * form.rule.points[q].mass_weight * form.points[q].jacobian;
  }

  const std::size_t start = reserve(static_cast<std::size_t>(block_size) * element.stride);
  for (int q = 0; q < element.points; ++q) {
    if (load.follows)
      values[q] = transpose_times(matrix_of(element.placement * form.points[q].pose.orientation), values[q]);
    for (int i = 0; i < block_size; ++i) pool_[start + i * element.stride + q] = values[q][i];
  }
  loads_.push_back({start, load.factor, load.follows});
  ++element.loads;
}

BeamBatch::BeamBatch(Builder builder) : sizes_(builder.sizes_) {
  builder.reserve(max_lanes);  // For the last pack to read into.
  elements_ = upload("samara::beam::elements", builder.elements_);
  loads_ = upload("samara::beam::loads", builder.loads_);
  pool_ = upload("samara::beam::sections", builder.pool_);
}

}  // namespace samara
