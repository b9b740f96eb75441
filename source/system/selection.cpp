#include "system/selection.hpp"

namespace samara {

Selection::Selection(const std::string& name, const std::vector<int>& blocks)
    : label_(name),
      blocks_(upload(name + "::blocks", blocks)),
      packed_(name + "::packed", on_device ? blocks.size() : 0),
      host_(blocks.size()) {}

void Selection::fetch(const Vec6* vector) {
  const int* blocks = blocks_.data();
  Vec6* packed = on_device ? packed_.data() : host_.data();
  for_each(
      label_, host_.size(), KOKKOS_LAMBDA(int k) { packed[k] = vector[blocks[k]]; });
  to_host(host_.data(), packed_.data(), packed_.size());
}

void Selection::put_back(Vec6* vector) {
  const int* blocks = blocks_.data();
  const Vec6* packed = on_device ? packed_.data() : host_.data();
  to_space(packed_.data(), host_.data(), packed_.size());
  for_each(
      label_, host_.size(), KOKKOS_LAMBDA(int k) { vector[blocks[k]] = packed[k]; });
}

}  // namespace samara
