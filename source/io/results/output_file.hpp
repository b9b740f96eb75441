#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace samara {

/// A file that is being written. Any failure throws, so a full disk never leaves a quietly short file.
class OutputFile {
public:
  /// Throws InputError if the file cannot be made.
  explicit OutputFile(std::filesystem::path path);

  void write(std::string_view text);
  void flush();

private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Writes a whole file.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace samara
