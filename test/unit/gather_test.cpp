#include "system/gather.hpp"

#include "support/testing.hpp"

namespace samara::test {
namespace {

std::vector<double> gathered(const std::vector<int>& targets, const std::vector<double>& values, std::size_t count) {
  const Gather<double> gather("test", targets);
  to_space(gather.slots(), values.data(), values.size());
  const Array<double> sums = cleared<double>("sums", count);
  gather.sum(KOKKOS_LAMBDA(int target, double sum) { sums(target) = sum; });
  return download(sums);
}

}  // namespace

TEST_CASE("a gather sums each target's slots, however uneven the rows") {
  Random random(1);
  for (const int slots : {1, 64, 200, 20000}) {
    std::vector<int> targets;
    std::vector<double> values;
    std::vector<double> expected(40);
    for (int slot = 0; slot < slots; ++slot) {
      targets.push_back(random.whole(0, 1) == 0 ? 7 : random.whole(0, 39));
      expected[targets.back()] += values.emplace_back(random.whole(-99, 99));
    }
    CHECK(gathered(targets, values, expected.size()) == expected);
  }
}

}  // namespace samara::test
