#include "elements/coupling_batch.hpp"

#include "elements/rider_kernels.hpp"

namespace samara {

struct SuppliedLoads {
  const CouplingBatch::Point* points;

  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector6<T> load(const Context& context, int rider, const MotionOf<T>& at) const {
    return moved(Vector6<T>{} + context.supplied_load(points[rider].factor), rotate(at.rotation, points[rider].arm));
  }
};

CouplingBatch::CouplingBatch(Riders riders, const std::vector<Point>& points)
    : riders_(std::move(riders)), points_(upload("samara::coupling::points", points)) {}

void CouplingBatch::residual(const Context& context) const {
  static Label label = "samara::coupling::residual";
  riders_.residual(label, context, SuppliedLoads{points_.data()});
}

void CouplingBatch::tangent(const Context& context) const {
  static Label label = "samara::coupling::tangent";
  riders_.tangent(label, context, SuppliedLoads{points_.data()});
}

}  // namespace samara
