// Changes to a checkpoint, as triples of bytes: two of position and one of value. A last byte alone cuts it short.
// Whatever differs from the file that was written must be refused.

#include <cstdlib>

#include "fuzz/harness.hpp"
#include "io/results/checkpoint.hpp"
#include "io/text/text.hpp"

namespace samara::fuzz {
namespace {

const CheckpointOwner owner{"model.yaml", "0123456789abcdef"};

void exchange(Archive& archive) {
  std::vector<double> state(40, 1.5);
  std::string controller = "integral";
  archive.exchange("state", state);
  archive.exchange("controller", controller);
}

std::string whole_checkpoint() {
  const std::filesystem::path path = write("whole.nc", "");
  CheckpointWriter writer(path, owner, 2.0);
  exchange(writer);
  writer.finish();
  Inputs inputs;
  return read_file(path, {}, inputs);
}

}  // namespace

void read(std::string_view bytes) {
  static const std::string whole = whole_checkpoint();
  const auto at = [&](std::size_t k) -> std::size_t { return static_cast<unsigned char>(bytes[k]); };
  std::string changed = whole;
  for (std::size_t k = 0; k + 2 < bytes.size(); k += 3)
    changed[(at(k) * 256 + at(k + 1)) % whole.size()] = bytes[k + 2];
  if (bytes.size() % 3 == 1) changed.resize(whole.size() * at(bytes.size() - 1) / 256);
  CheckpointReader reader(write("checkpoint.nc", changed), owner);
  exchange(reader);
  if (changed != whole) std::abort();
}

}  // namespace samara::fuzz
