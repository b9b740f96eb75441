#include "io/results/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "runtime/input_error.hpp"

namespace samara {

OutputFile::OutputFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), mode == Mode::append ? "ab" : "wb"), std::fclose) {
  if (!file_ && mode == Mode::append) fail();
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

}  // namespace samara
