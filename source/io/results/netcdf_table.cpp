// The layout is that of "The NetCDF Classic Format Specification", with 64-bit offsets.

#include "io/results/netcdf_table.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "io/results/output_file.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

enum Tag : std::uint8_t {
  text_type = 2,
  double_type = 6,
  dimension_list = 10,
  variable_list = 11,
  attribute_list = 12
};
using Attributes = std::vector<std::pair<std::string, std::string>>;

static_assert(std::endian::native == std::endian::little);

void put_word(std::string& to, std::size_t word) {
  append_bytes(to, __builtin_bswap32(static_cast<std::uint32_t>(word)));
}

void put_text(std::string& to, const std::string& text) {
  put_word(to, text.size());
  to.append(text).append((4 - text.size() % 4) % 4, '\0');
}

void put_attributes(std::string& to, const Attributes& attributes) {
  put_word(to, attributes.empty() ? 0 : attribute_list);
  put_word(to, attributes.size());
  for (const auto& [name, text] : attributes) {
    put_text(to, name);
    put_word(to, text_type);
    put_text(to, text);
  }
}

bool is_alphanumeric(char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_allowed(const std::string& name) {
  return !name.empty() && name.size() < 256 && (is_alphanumeric(name[0]) || name[0] == '_') && name.back() != ' ' &&
         std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~' && c != '/'; });
}

/// For no rows, which are to follow from byte `start` on.
std::string header(const std::vector<std::string>& names, const std::vector<std::string>& units, std::size_t start) {
  std::string bytes = "CDF\2";
  for (const std::size_t word : {0, +dimension_list, 1}) put_word(bytes, word);
  put_text(bytes, "Time");
  put_word(bytes, 0);  // It grows.
  put_attributes(bytes, {{"source", "samara"}});
  put_word(bytes, variable_list);
  put_word(bytes, names.size() + 1);
  std::set<std::string> taken;
  for (std::size_t c = 0; c <= names.size(); ++c) {
    std::string name = c == 0 ? "Time" : names[c - 1];
    Attributes attributes;
    if (const std::string unit = c == 0 ? "s" : units[c - 1]; !unit.empty()) attributes.emplace_back("units", unit);
    if (!is_allowed(name) || !taken.insert(name).second) {
      attributes.emplace_back("long_name", name);
      name = "v" + std::to_string(c) + "_" + name.substr(0, 200);
      std::ranges::replace_if(
          name, [](char letter) { return !is_alphanumeric(letter) && letter != '.'; }, '_');
      while (!taken.insert(name).second) name += '_';
    }
    put_text(bytes, name);
    for (const std::size_t word : {1, 0}) put_word(bytes, word);  // Its one dimension is the first.
    put_attributes(bytes, attributes);
    put_word(bytes, double_type);
    put_word(bytes, sizeof(double));
    append_bytes(bytes, __builtin_bswap64(start + c * sizeof(double)));
  }
  return bytes;
}

}  // namespace

NetcdfTable::NetcdfTable(std::filesystem::path path, const std::vector<std::string>& names,
                         const std::vector<std::string>& units)
    : path_(std::move(path)) {
  write_file(path_, header(names, units, header(names, units, 0).size()));
}

void NetcdfTable::add(double time, std::span<const double> values) {
  std::size_t at = waiting_.size();
  waiting_.resize(at + sizeof(double) * (values.size() + 1));
  const auto put = [&](double value) {
    const std::uint64_t word = __builtin_bswap64(std::bit_cast<std::uint64_t>(value));
    std::memcpy(&waiting_[std::exchange(at, at + sizeof(word))], &word, sizeof(word));
  };
  put(time);
  for (const double value : values) put(value + 0.0);
  ++rows_;
}

void NetcdfTable::flush() {
  if (waiting_.empty()) return;
  append_whole(path_, waiting_);
  waiting_.clear();
  // Only now does the header count them.
  std::string start = "CDF\2";
  put_word(start, rows_);
  OutputFile file(path_, OutputFile::Mode::overwrite);
  file.write(start);
  file.flush();
}

}  // namespace samara
