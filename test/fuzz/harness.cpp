#include "fuzz/harness.hpp"

#include <unistd.h>

#include <fstream>

#include "runtime/input_error.hpp"

namespace samara::fuzz {
namespace {

struct Scratch {
  Scratch() { std::filesystem::create_directory(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() / ("samara-fuzz-" + std::to_string(getpid()));
};

}  // namespace

std::filesystem::path write(const std::string& name, std::string_view bytes) {
  static const Scratch scratch;
  std::filesystem::path file = scratch.path / name;
  std::filesystem::remove(file);  // To truncate a file makes some file systems wait for the disk.
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace samara::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    samara::fuzz::read({reinterpret_cast<const char*>(data), size});
  } catch (const samara::InputError&) {
    return 0;
  }
  return 0;
}
