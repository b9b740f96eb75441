#include "io/windio/fields.hpp"

#include <fmt/format.h>

#include "io/limits.hpp"

namespace samara::windio {

bool is_given(const Entry& entry) { return entry && entry.node()->kind != yaml::Node::Kind::empty; }

Entry at(const Entry& from, const std::string& path) {
  Entry entry = from;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = path.find('.', start);
    entry = (is_given(entry) ? entry : entry.as_absent())[path.substr(start, end - start)];
  }
  return is_given(entry) ? entry : entry.as_absent();
}

Entry needed(const Entry& from, const std::string& path, const std::string& what) {
  Entry entry = at(from, path);
  if (!entry) entry.fail("this key is missing; give " + what);
  return entry;
}

std::vector<double> numbers_of(const Entry& list) {
  if (list.is_scalar()) return {list.number()};
  if (!list) list.fail("this key is missing; give a list of numbers");
  return list.numbers();
}

Table table_of(const Entry& grid, const Entry& values, double unit) {
  std::vector<double> x = numbers_of(grid);
  std::vector<double> y = numbers_of(values);
  if (x.size() != y.size() || x.empty() || x.size() > limits::stations)
    values.fail(fmt::format("there are {} values for {} points of the grid; give one for each, and up to {}", y.size(),
                            x.size(), limits::stations));
  const std::vector<double> given = x;
  for (std::size_t k = 1; k < x.size(); ++k) {
    if (given[k] < given[k - 1]) grid.fail(fmt::format("{} follows {}; the grid must rise", given[k], given[k - 1]));
    x[k] = std::max(x[k], x[k - 1] + 1e-12 * (1.0 + std::abs(x[k - 1])));
  }
  for (double& value : y) value *= unit;
  return {std::move(x), std::move(y)};
}

Table table_along(const Entry& grid, const Entry& values, double unit) {
  Table table = table_of(grid, values, unit);
  if (table.times().front() < -1e-6 || table.times().back() > 1.0 + 1e-6)
    grid.fail("the grid must lie between 0 and 1; give fractions of the length");
  return table;
}

Table distribution(const Entry& entry, double unit) {
  if (!entry) entry.fail("this key is missing; give its grid and values");
  Table table = table_along(entry["grid"], entry["values"], unit);
  if (const std::vector<double>& grid = table.times(); grid.size() > 1 && (grid.front() > 0.05 || grid.back() < 0.95))
    entry["grid"].fail(fmt::format("the grid runs from {:g} to {:g}; give values for the whole length, from 0 to 1",
                                   grid.front(), grid.back()));
  return table;
}

}  // namespace samara::windio
