#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/kokkos.hpp"

namespace samara {

/// For each row, the slots to sum. Long rows are first summed in parts, into further slots, so that a hub with
/// thousands of blades keeps no single thread busy.
struct GatherPlan {
  /// `targets` gives each slot's target; a negative one leaves the slot out.
  explicit GatherPlan(std::span<const int> targets);

  std::vector<int> starts{0};
  std::vector<int> slots;
  std::vector<int> outputs;    ///< For each row, a slot or, in the last pass, a target.
  std::vector<int> pass_ends;  ///< In rows.
  std::size_t slot_count = 0;
};

/// Sums the slots that elements have written into their targets: in a fixed order, and without atomics.
template <class T>
class Gather {
public:
  Gather() = default;
  Gather(const std::string& name, std::span<const int> targets) : label_(name + "::gather") {
    const GatherPlan plan(targets);
    pass_ends_ = plan.pass_ends;
    starts_ = upload(label_ + "::starts", plan.starts);
    slots_ = upload(label_ + "::slots", plan.slots);
    outputs_ = upload(label_ + "::outputs", plan.outputs);
    values_ = cleared<T>(name + "::buffer", plan.slot_count);
  }

  [[nodiscard]] bool empty() const { return pass_ends_.empty(); }
  /// Where elements write.
  [[nodiscard]] T* slots() const { return values_.data(); }

  /// Calls finish(target, sum) in a kernel, for each target that has slots.
  template <class Finish>
  void sum(const Finish& finish) const {
    const int* starts = starts_.data();
    const int* slots = slots_.data();
    const int* outputs = outputs_.data();
    T* values = values_.data();
    int first = 0;
    for (std::size_t pass = 0; pass < pass_ends_.size(); first = pass_ends_[pass++]) {
      const bool is_last = pass + 1 == pass_ends_.size();
      for_each(
          label_, pass_ends_[pass] - first, KOKKOS_LAMBDA(int k) {
            const int row = first + k;
            T total = values[slots[starts[row]]];
            for (int i = starts[row] + 1; i < starts[row + 1]; ++i) total += values[slots[i]];
            if (is_last) {
              finish(outputs[row], total);
            } else {
              values[outputs[row]] = total;
            }
          });
    }
  }

private:
  std::string label_;
  std::vector<int> pass_ends_;
  Array<int> starts_;
  Array<int> slots_;
  Array<int> outputs_;
  Array<T> values_;
};

}  // namespace samara
