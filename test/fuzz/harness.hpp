#pragma once

// What the fuzzers share. They run from the top of the repository.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace samara::fuzz {

/// Each fuzzer defines this. It may throw InputError; any other exception is a finding.
void read(std::string_view bytes);

/// A file of this name in a folder that lasts as long as the process.
std::filesystem::path write(const std::string& name, std::string_view bytes);

}  // namespace samara::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);  // NOLINT(*-identifier-naming)
