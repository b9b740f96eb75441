#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace samara {

/// A file that is being written. Any failure throws, so a full disk never leaves a quietly short file.
class OutputFile {
public:
  /// `overwrite` starts at the front of a file, and keeps the rest of it.
  enum class Mode { replace, append, overwrite };

  /// Throws InputError if a file to replace cannot be made.
  explicit OutputFile(std::filesystem::path path, Mode mode = Mode::replace);

  void write(std::string_view text);
  void flush();
  /// Returns once even a power cut would leave it.
  void flush_to_disk();

private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Writes a whole file.
void write_file(const std::filesystem::path& path, std::string_view text);
/// Appends rows by one call to the system. If they do not fit, none of them is left.
void append_whole(const std::filesystem::path& path, std::string_view rows);

}  // namespace samara
