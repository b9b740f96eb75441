#include "io/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"
#include "io/text/csv.hpp"

namespace samara {
namespace {

void add_column(Sweep& sweep, const std::string& key, const Location& where) {
  if (key.empty())
    throw InputError(where, "a column has no heading; give each the key that it sets, such as analysis.end");
  if (sweep.columns.size() == limits::swept_keys)
    throw InputError(
        where, fmt::format("more than the limit of {} keys vary; set the others in the model", limits::swept_keys));
  if (std::ranges::find(sweep.columns, key, &Sweep::Column::key) != sweep.columns.end())
    throw InputError(where, "this key is given twice; keep one");
  sweep.columns.push_back({key, where});
}

}  // namespace

std::size_t Sweep::cases() const {
  std::size_t count = 1;
  for (const Column& column : columns) count = is_table ? column.values.size() : count * column.values.size();
  return count;
}

const yaml::Tree& Sweep::value(std::size_t column, std::size_t index) const {
  for (std::size_t later = column + 1; later < columns.size() && !is_table; ++later)
    index /= columns[later].values.size();
  return columns[column].values[index % columns[column].values.size()];
}

Sweep read_case_table(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const Csv csv = read_csv(file, named_at, inputs);
  // Titles above the heading are narrower than it.
  const auto heading = std::ranges::max_element(csv.rows, {}, [](const Csv::Row& row) { return row.cells.size(); });
  if (csv.rows.end() - heading < 2 || std::ranges::any_of(heading->cells, [&](const std::string& cell) {
        return parse_number(csv.plain(cell)).has_value();
      })) {
    throw InputError({csv.file, csv.rows.empty() ? 1 : heading->line},
                     "give a heading of keys, such as loads.0.force.2, and under it one row for each case, with no "
                     "more cells than keys");
  }
  if (static_cast<std::size_t>(csv.rows.end() - heading) > limits::cases + 1)
    throw InputError({csv.file}, fmt::format("the table has more than the limit of {} cases; split it", limits::cases));
  if ((csv.rows.end() - heading - 1) * heading->cells.size() > limits::yaml_values)
    throw InputError({csv.file},
                     fmt::format("the table has more than the limit of {} cells; split it", limits::yaml_values));
  Sweep sweep{.is_table = true};
  for (const std::string& key : heading->cells) add_column(sweep, key, {csv.file, heading->line, key});
  for (auto row = heading + 1; row != csv.rows.end(); ++row) {
    for (std::size_t c = 0; c < sweep.columns.size(); ++c) {
      const bool is_empty = c >= row->cells.size() || row->cells[c].empty();
      // YAML would take it for a comment.
      if (!is_empty && row->cells[c].starts_with('#'))
        throw InputError({csv.file, row->line, sweep.columns[c].key},
                         fmt::format("found {}; give a value, or leave the cell empty to keep the model's",
                                     in_quotes(row->cells[c])));
      sweep.columns[c].values.push_back(
          is_empty ? nullptr
                   : yaml::parse_value(csv.plain(row->cells[c]), {csv.file, row->line, sweep.columns[c].key}));
    }
  }
  return sweep;
}

Sweep read_sweep(const yaml::Entry& entry, const std::filesystem::path& model, Inputs& inputs) {
  if (!entry || entry.is_word("none") || entry.node()->kind == yaml::Node::Kind::empty) return {};
  if (entry.is_scalar()) return read_case_table(path_from(model, entry.text()), entry.where(), inputs);
  if (!entry.is_map()) entry.fail("give keys with lists of values, the name of a CSV file of cases, or none");
  Sweep sweep;
  for (const yaml::Node::Child& child : entry.node()->children) {
    const yaml::Entry values = entry[child.key];
    add_column(sweep, child.key, values.where());
    if (!values.is_list() || child.node->children.empty()) values.fail("give a list of the values to try");
    for (const yaml::Node::Child& value : child.node->children) sweep.columns.back().values.push_back(value.node);
    if (sweep.cases() > limits::cases)
      values.fail(fmt::format("with these values the sweep has more than the limit of {} cases", limits::cases));
  }
  return sweep;
}

}  // namespace samara
