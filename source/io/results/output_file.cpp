#include "io/results/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <tuple>
#include <utility>

#include "runtime/input_error.hpp"

namespace samara {

OutputFile::OutputFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      file_(std::fopen(path_.c_str(), mode == Mode::replace ? "wb" : (mode == Mode::append ? "ab" : "r+b")),
            std::fclose) {
  if (!file_ && mode != Mode::replace) fail();
  if (!file_)
    throw InputError({path_.string()},
                     std::string("cannot write here (") + std::strerror(errno) + "); choose another folder with -o");
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "writing " + path_.string() + " failed");
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_.get()) != 0) fail();
}

void OutputFile::flush_to_disk() {
  flush();
  if (fsync(fileno(file_.get())) != 0 && errno != EINVAL) fail();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.flush();
}

void append_whole(const std::filesystem::path& path, std::string_view rows) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  int error = file < 0 ? errno : 0;
  off_t written = 0;
  while (error == 0 && !rows.empty()) {
    const ssize_t count = ::write(file, rows.data(), rows.size());
    if (count < 0 && errno != EINTR) error = errno;
    if (count <= 0) continue;
    written += count;
    rows.remove_prefix(count);
  }
  if (error != 0 && written > 0) std::ignore = ftruncate(file, lseek(file, 0, SEEK_CUR) - written);
  if (file >= 0 && close(file) != 0 && error == 0) error = errno;
  if (error != 0) throw std::system_error(error, std::generic_category(), "writing " + path.string() + " failed");
}

}  // namespace samara
