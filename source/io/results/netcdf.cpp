#include "io/results/netcdf.hpp"

#include <fmt/format.h>
#include <netcdf.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "runtime/input_error.hpp"

namespace samara {
namespace {

constexpr nc_type types[] = {NC_CHAR, NC_INT, NC_FLOAT, NC_DOUBLE};

}  // namespace

NetcdfFile::NetcdfFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), mode_(mode), is_defining_(mode == Mode::create) {
  std::size_t buffer = std::size_t{1} << 18;
  // An absolute path is never taken for a URL.
  const std::string name = std::filesystem::absolute(path_).lexically_normal().string();
  check(mode == Mode::read ? nc__open(name.c_str(), NC_NOWRITE, &buffer, &id_)
                           : nc__create(name.c_str(), NC_CLOBBER | NC_64BIT_OFFSET, 0, &buffer, &id_));
  if (mode == Mode::create) check(nc_set_fill(id_, NC_NOFILL, nullptr));
}

NetcdfFile::~NetcdfFile() {
  if (id_ >= 0) nc_close(id_);
}

void NetcdfFile::check(int status) const {
  if (status == NC_NOERR) return;
  if (mode_ == Mode::read)
    throw InputError({path_.string()},
                     fmt::format("cannot read this NetCDF file ({}); write it again", nc_strerror(status)));
  throw std::runtime_error(fmt::format("writing {} failed: {}", path_.string(), nc_strerror(status)));
}

void NetcdfFile::define(bool is_defining) {
  // With room after the header, further variables move nothing that has been written.
  if (is_defining != is_defining_) check(is_defining ? nc_redef(id_) : nc__enddef(id_, 0, 8192, 0, 4));
  is_defining_ = is_defining;
}

int NetcdfFile::add_dimension(const std::string& name, std::size_t length) {
  int dimension = 0;
  define(true);
  check(nc_def_dim(id_, name.c_str(), length, &dimension));
  return dimension;
}

int NetcdfFile::add_variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                             const std::string& units) {
  int variable = 0;
  define(true);
  check(nc_def_var(id_, name.c_str(), types[static_cast<int>(type)], static_cast<int>(dimensions.size()),
                   dimensions.data(), &variable));
  if (!units.empty()) set_text(variable, "units", units);
  return variable;
}

void NetcdfFile::set_text(int variable, const std::string& name, const std::string& text) {
  define(true);
  check(nc_put_att_text(id_, variable, name.c_str(), text.size(), text.data()));
}

std::vector<std::size_t> NetcdfFile::shape(int variable) const {
  int count = 0;
  check(nc_inq_varndims(id_, variable, &count));
  std::vector<int> dimensions(count);
  check(nc_inq_vardimid(id_, variable, dimensions.data()));
  std::vector<std::size_t> lengths(std::max(count, 1), 1);
  for (int k = 0; k < count; ++k) check(nc_inq_dimlen(id_, dimensions[k], &lengths[k]));
  return lengths;
}

void NetcdfFile::transfer(int variable, void* values, std::size_t first, std::size_t count) {
  define(false);
  std::vector<std::size_t> counts = shape(variable);
  std::vector<std::size_t> starts(counts.size());
  starts[0] = first;
  counts[0] = count;
  check(mode_ == Mode::read ? nc_get_vara(id_, variable, starts.data(), counts.data(), values)
                            : nc_put_vara(id_, variable, starts.data(), counts.data(), values));
}

void NetcdfFile::flush() {
  define(false);
  check(nc_sync(id_));
}

void NetcdfFile::close() {
  if (mode_ == Mode::create) flush();
  check(nc_close(std::exchange(id_, -1)));
}

bool NetcdfFile::has(const std::string& name) const {
  int variable = 0;
  return nc_inq_varid(id_, name.c_str(), &variable) == NC_NOERR;
}

int NetcdfFile::variable(const std::string& name, Type type, std::size_t width) const {
  int variable = 0;
  nc_type found = NC_NAT;
  check(nc_inq_varid(id_, name.c_str(), &variable));
  check(nc_inq_vartype(id_, variable, &found));
  const std::vector<std::size_t> lengths = shape(variable);
  const double own_width = std::accumulate(lengths.begin() + 1, lengths.end(), 1.0, std::multiplies{});
  const bool fits =
      static_cast<double>(lengths[0]) * own_width <= static_cast<double>(std::filesystem::file_size(path_));
  check(found == types[static_cast<int>(type)] && own_width == static_cast<double>(width) && fits ? NC_NOERR
                                                                                                  : NC_EBADTYPE);
  return variable;
}

int NetcdfFile::variables() const {
  int count = 0;
  check(nc_inq_nvars(id_, &count));
  return count;
}

std::string NetcdfFile::name(int variable) const {
  char name[NC_MAX_NAME + 1] = "";
  check(nc_inq_varname(id_, variable, name));
  const std::string original = text(variable, "long_name");
  return original.empty() ? name : original;
}

std::string NetcdfFile::text(int variable, const std::string& name) const {
  std::size_t length = 0;
  if (nc_inq_attlen(id_, variable, name.c_str(), &length) != NC_NOERR) return "";
  std::string text(length, ' ');
  check(nc_get_att_text(id_, variable, name.c_str(), text.data()));
  return text;
}

}  // namespace samara
