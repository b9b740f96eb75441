#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/input_error.hpp"

namespace samara {

template <class T>
void append_bytes(std::string& to, const T& value) {
  to.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

/// With its length in front.
inline void append_text(std::string& to, std::string_view text) {
  append_bytes(to, static_cast<std::int64_t>(text.size()));
  to += text;
}

/// Tells changed bytes from the original ones, alike in every release. `earlier` is that of the bytes before them.
[[nodiscard]] inline std::uint64_t checksum(std::string_view bytes, std::uint64_t earlier = 0) {
  std::uint64_t sum = earlier + bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(sum)) {
    std::uint64_t word = 0;
    at + sizeof(word) <= bytes.size() ? std::memcpy(&word, &bytes[at], sizeof(word))
                                      : std::memcpy(&word, &bytes[at], bytes.size() - at);
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    sum ^= sum >> 29U;
  }
  return sum;
}

/// Takes little-endian values off the front of some bytes.
class Bytes {
public:
  /// It throws InputError with `complaint` if they run out.
  Bytes(std::string_view bytes, Location where, std::string complaint)
      : rest_(bytes), where_(std::move(where)), complaint_(std::move(complaint)) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  void expect(double count) const {
    if (count < 0.0 || count > static_cast<double>(rest_.size())) throw InputError(where_, complaint_);
  }
  std::string_view text(std::int64_t count) {
    expect(static_cast<double>(count));
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  /// As append_text wrote it.
  std::string_view text() { return text(value<std::int64_t>()); }
  template <class T>
  T value() {
    T result{};
    std::memcpy(static_cast<void*>(&result), text(sizeof(T)).data(), sizeof(T));
    return result;
  }

private:
  std::string_view rest_;
  Location where_;
  std::string complaint_;
};

}  // namespace samara
