#include <fmt/format.h>

#include <algorithm>

#include "io/text/csv.hpp"
#include "io/yaml/reader.hpp"

namespace samara::yaml {
namespace {

NumberTable from_rows(const Entry& entry, int columns) {
  NumberTable table{.file = entry.where().file, .columns = std::vector<std::vector<double>>(columns + 1)};
  for (const Entry& row : entry.items()) {
    const std::vector<Entry> cells =
        row.items(columns + 1, columns == 1 ? "a row [time, value]" : "a row [time, x, y, z]");
    for (int c = 0; c <= columns; ++c) table.columns[c].push_back(cells[c].number());
    table.lines.push_back(row.where().line);
  }
  if (table.lines.empty()) entry.fail("the table is empty; give at least one row");
  return table;
}

/// The file's times, and then the wanted columns.
NumberTable from_file(Reader& reader, const Entry& entry, int columns) {
  if (entry.is_map()) entry.allow({"file", "columns"});
  const Csv& csv = reader.table_file(entry.is_map() ? entry["file"] : entry);
  if (!entry.is_map() || !entry["columns"]) {
    NumberTable table = numbers_of(csv);
    if (std::ssize(table.columns) == columns + 1) return table;
    entry.fail(fmt::format(
        "{} has {} columns of numbers, and {} are needed, with the time first; check its separators, or choose by "
        "name: {{file: ..., columns: [...]}}",
        table.file, table.columns.size(), columns + 1));
  }
  const std::vector<std::string> names = heading_of(csv);
  std::vector<std::size_t> chosen{time_column(names).value_or(0)};
  for (const Entry& name :
       entry["columns"].items(columns, fmt::format("a list of {} from the file's heading", columns))) {
    if (names.empty()) name.fail(fmt::format("{} has no heading; add a row of names", csv.file));
    chosen.push_back(name.choice({names.begin(), names.end()}));
    if (std::ranges::count(names, name.text()) > 1)
      name.fail(fmt::format("{} has several columns of this name; give each its own", csv.file));
  }
  return numbers_of(csv, true, chosen);
}

}  // namespace

std::vector<Table> read_tables(Reader& reader, const Entry& entry, int columns, double unit) {
  // YAML's .nan and .inf are numbers, though bad ones, and not files.
  const bool is_number =
      entry.is_scalar() &&
      (parse_number(entry.text()) || parse_number(entry.text().substr(entry.text().starts_with('.') ? 1 : 0)));
  if (columns == 1 && is_number) return {Table({0.0}, {unit * entry.number()})};
  if (columns == 3 && entry.is_list() && !entry.node()->children.empty() &&
      entry.node()->children[0].node->kind == Node::Kind::scalar) {
    const Vec3 value = unit * entry.vector();
    return {Table({0.0}, {value.x}), Table({0.0}, {value.y}), Table({0.0}, {value.z})};
  }
  NumberTable table = entry.is_list() ? from_rows(entry, columns) : from_file(reader, entry, columns);
  const std::vector<double>& times = table.columns[0];
  if (const auto fall = std::ranges::adjacent_find(times, std::greater_equal{}); fall != times.end()) {
    throw InputError({table.file, table.lines[fall - times.begin() + 1], entry.where().key},
                     fmt::format("time {} follows {}; each must be later than the last, if only by a little for a jump",
                                 fall[1], fall[0]));
  }
  std::vector<Table> tables;
  for (int c = 1; c <= columns; ++c) {
    for (double& value : table.columns[c]) value *= unit;
    tables.emplace_back(times, std::move(table.columns[c]));
  }
  return tables;
}

int read_factor(Reader& reader, const Entry& entry) {
  if (!entry) return none;
  reader.job.model.factors.push_back(read_tables(reader, entry, 1)[0]);
  return static_cast<int>(reader.job.model.factors.size()) - 1;
}

}  // namespace samara::yaml
