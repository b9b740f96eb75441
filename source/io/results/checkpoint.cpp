#include "io/results/checkpoint.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/identity.hpp"
#include "io/results/output_file.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

namespace fs = std::filesystem;

constexpr const char* format = "2";
/// The file ends with this and a checksum of all before it, which NetCDF's readers pass over.
constexpr std::string_view seal = "samara 1";
constexpr std::size_t seal_bytes = seal.size() + sizeof(std::uint64_t);

/// Of the first `size` bytes. It leaves the stream after them.
std::string seal_of(std::ifstream& stream, std::uintmax_t size) {
  std::uint64_t sum = 0;
  for (std::string block; size > 0; size -= block.size()) {
    block.resize(std::min<std::uintmax_t>(size, 1U << 18U));
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    sum = checksum(block, sum);
  }
  std::string text(seal);
  append_bytes(text, sum);
  return text;
}

const fs::path& sealed(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  std::ifstream stream(path, std::ios::binary);
  if (error || !stream)
    throw InputError({path.string()}, "cannot read this checkpoint; give the checkpoint.nc of an earlier run");
  const std::string expected = seal_of(stream, size - std::min<std::uintmax_t>(size, seal_bytes));
  std::string found(seal_bytes, ' ');
  stream.read(found.data(), seal_bytes);
  if (!found.starts_with(seal))
    throw InputError({path.string()},
                     "this checkpoint is cut short, or is none; give the checkpoint.nc of an earlier run");
  if (found != expected)
    throw InputError({path.string()},
                     "this checkpoint is corrupt: its checksum does not match; use another copy, or run again");
  return path;
}

void require_owner(const fs::path& path, const NetcdfFile& file, const CheckpointOwner& owner) {
  const std::string its_format = file.text(NetcdfFile::of_file, "samara_checkpoint");
  if (its_format != format && its_format != "1")
    throw InputError({path.string()},
                     fmt::format("this checkpoint has format {}, and this release reads up to {}; use a newer release",
                                 its_format, format));
  const std::string identity = file.text(NetcdfFile::of_file, "identity");
  if (identity == (its_format == "1" ? owner.format_1_identity() : owner.identity)) return;
  const std::string model = file.text(NetcdfFile::of_file, "model");
  throw InputError(
      {path.string()},
      fmt::format(
          "{}{}. Give the same files and --set values as then; only the end, the outputs and the tolerances may "
          "differ",
          fs::path(model).filename() == fs::path(owner.file).filename()
              ? "the model has changed since this checkpoint"
              : "this checkpoint is of another model, " + model,
          its_format == "1" ? "" : ": " + changes_between(identity, owner.identity)));
}

}  // namespace

CheckpointWriter::CheckpointWriter(fs::path path, const CheckpointOwner& owner, double time)
    : path_(std::move(path)), partial_(path_.string() + ".partial") {
  if (path_.empty()) return;
  file_.emplace(partial_, NetcdfFile::Mode::create);
  file_->set_text(NetcdfFile::of_file, "samara_checkpoint", format);
  file_->set_text(NetcdfFile::of_file, "model", owner.file);
  file_->set_text(NetcdfFile::of_file, "identity", owner.identity);
  numbers("time", time);
}

template <class Values>
void CheckpointWriter::put(const std::string& name, NetcdfFile::Type type, const Values& values) {
  if (file_ && !values.empty())
    file_->write(file_->add_variable(name, type, {file_->add_dimension(name + "_index", values.size())}), values.data(),
                 0, values.size());
}

void CheckpointWriter::exchange(const std::string& name, std::vector<double>& values) {
  put(name, NetcdfFile::Type::full, values);
}

void CheckpointWriter::exchange(const std::string& name, std::string& bytes) {
  put(name, NetcdfFile::Type::text, bytes);
}

void CheckpointWriter::finish() {
  if (!file_) return;
  file_->close();
  std::ifstream stream(partial_, std::ios::binary);
  const std::string ending = seal_of(stream, fs::file_size(partial_));
  OutputFile file(partial_, OutputFile::Mode::append);
  file.write(ending);
  file.flush_to_disk();
  fs::rename(partial_, path_);
}

CheckpointReader::CheckpointReader(const fs::path& path, const CheckpointOwner& owner)
    : path_(sealed(path)), file_(path, NetcdfFile::Mode::read) {
  require_owner(path, file_, owner);
  numbers("time", time_);
}

void CheckpointReader::exchange(const std::string& name, std::vector<double>& values) {
  if (values.empty()) return;
  const int variable = file_.has(name) ? file_.variable(name, NetcdfFile::Type::full) : -1;
  if (variable < 0 || file_.length(variable) != values.size())
    throw InputError({path_.string(), 0, name},
                     "this checkpoint is from another model, or from one with other coupling points");
  file_.read(variable, values.data(), 0, values.size());
}

void CheckpointReader::exchange(const std::string& name, std::string& bytes) {
  bytes.clear();
  if (!file_.has(name)) return;
  const int variable = file_.variable(name, NetcdfFile::Type::text);
  bytes.resize(file_.length(variable));
  file_.read(variable, bytes.data(), 0, bytes.size());
}

}  // namespace samara
