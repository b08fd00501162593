#include "report/tables.hpp"

#include <fmt/format.h>

#include <utility>

#include "report/times.hpp"
#include "runs/request.hpp"

namespace torus::report {
namespace {

constexpr std::size_t rows_per_page = 44;

std::vector<std::string> columns_to_show(const measure::Results& results, const Rows& rows) {
  std::vector<std::string> columns = results.manifest.presentation.table;
  if (columns.empty()) {
    columns = {"rank", "label", "ran_on", "ns_per_round", "repeats"};
    for (const std::string& part : measure::breakdown_parts(rows)) columns.push_back(part + "_ns");
    columns.emplace_back("predicted_ns");
  }
  if (std::ranges::count(columns, "also_differs") == 0) {
    const auto rank = std::ranges::find(columns, "rank");
    columns.insert(rank == columns.end() ? rank : rank + 1, "also_differs");
  }
  std::erase_if(columns, [&](const std::string& column) {
    return std::ranges::all_of(rows, [&](const Row* row) { return text_in(*row, column).empty(); });
  });
  return columns;
}

// What a reader must know to weigh the table's ranks and gaps.
std::string cautions_for(const Rows& rows, const std::vector<std::string>& columns) {
  std::string text;
  if (std::ranges::count(columns, "rank") > 0 && rows.size() > 1) {
    text += fmt::format(" {}", measure::ranking_rule);
    for (const std::string& warning : measure::power_warning(rows)) text += " " + warning;
  }
  for (const std::string& warning : measure::confound_warning(rows)) text += " " + warning;
  if (std::ranges::count(columns, "predicted_ns") > 0)
    text +=
        " The prediction is for a machine wired as a torus, with a processor for each node, and not for this "
        "one. Each exchange takes the longest route times a hop's latency, plus the busiest link's bytes "
        "over its bandwidth.";
  measure::Names parts = measure::breakdown_parts(rows);
  std::erase_if(parts,
                [&](const std::string& part) { return std::ranges::count(columns, part + "_ns") == 0; });
  return text + explain_parts(rows, parts);
}

bool holds_numbers(const Rows& rows, const std::string& column) {
  return std::ranges::all_of(
      rows, [&](const Row* row) { return text_in(*row, column).empty() || number_in(*row, column); });
}

// The one unit in which all the table's times read well, if there is one. Else each time says its own.
std::optional<TimeUnit> common_unit(const Rows& rows, const std::vector<std::string>& columns) {
  std::vector<double> times;
  for (const Row* row : rows) {
    times.push_back(*row->ns_per_round);
    for (const std::string& column : columns) {
      // A part may be as small as it likes beside its whole.
      if (is_round_time(column)) times.push_back(std::max(times.back(), number_in(*row, column).value_or(0)));
    }
  }
  const auto [least, most] = std::ranges::minmax(times);
  const TimeUnit unit = unit_for(most);
  return least >= unit.ns || unit.ns == 1 ? std::optional(unit) : std::nullopt;
}

Tabular headed_table(const std::vector<std::string>& columns, const Rows& rows,
                     const std::optional<TimeUnit>& unit) {
  const bool shows_round = std::ranges::count(columns, "ns_per_round") > 0;
  Tabular table;
  for (const std::string& column : columns) {
    std::string& heading = table.headings.emplace_back(style_of(column).heading);
    table.numeric.push_back(holds_numbers(rows, column));
    if (column == "ns_per_round") {
      if (unit) heading = unit->name + "/round";
      table.headings.emplace_back(have_full_intervals(rows) ? "95% interval" : "Range");
      table.numeric.push_back(true);
    } else if (unit && is_round_time(column) && (!shows_round || column == "predicted_ns")) {
      heading += " (" + unit->name + ")";
    }
  }
  return table;
}

std::vector<std::string> cells_of(const Row& row, const std::vector<std::string>& columns,
                                  const std::optional<TimeUnit>& common) {
  std::vector<std::string> cells;
  for (const std::string& column : columns) {
    const measure::Quantity time = is_round_time(column) ? number_in(row, column) : std::nullopt;
    if (!time) {
      cells.push_back(shown(row, column));
      continue;
    }
    const TimeUnit unit = common.value_or(unit_for(*time));
    cells.push_back(common ? unit.number(*time) : duration(*time));
    if (column == "ns_per_round") cells.push_back(unit.number(*row.ci_low) + "–" + unit.number(*row.ci_high));
  }
  return cells;
}

// A table that is wider than the page is shrunk to fit. Letters in place of its longest words keep it
// legible.
void abbreviate_if_wide(Tabular& table) {
  constexpr std::size_t characters_per_line = 115, between_columns = 2;
  const auto column = static_cast<std::size_t>(
      std::ranges::find(table.headings, style_of("also_differs").heading) - table.headings.begin());
  std::size_t width = 0;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    std::size_t widest = table.headings[i].size();
    for (const auto& cells : table.rows) widest = std::max(widest, cells[i].size());
    width += widest + between_columns;
  }
  if (width <= characters_per_line || column == table.headings.size()) return;
  std::map<std::string, std::string> letters;
  for (auto& cells : table.rows) {
    std::string& cell = cells[column];
    if (cell.empty()) continue;
    for (const std::string& item : split_list(std::exchange(cell, ""))) {
      const std::string letter(1 + letters.size() / 26, static_cast<char>('a' + letters.size() % 26));
      if (letters.try_emplace(item, letter).second)
        table.key += fmt::format("{}{}: {}", table.key.empty() ? "" : "; ", letter, item);
      cell += (cell.empty() ? "" : " ") + letters.at(item);
    }
  }
}

}  // namespace

std::vector<Tabular> result_tables(const measure::Results& results, const std::string& name) {
  const Rows rows = results.timed();
  const std::vector<std::string> columns = columns_to_show(results, rows);
  std::vector<Tabular> tables;
  if (columns.empty()) return tables;
  const std::optional<TimeUnit> unit = common_unit(rows, columns);
  // Even shares leave no last page with a row or two.
  const std::size_t pages = (rows.size() + rows_per_page - 1) / rows_per_page;
  for (std::size_t page = 0; page < pages; ++page) {
    Tabular& table = tables.emplace_back(headed_table(columns, rows, unit));
    table.name = page == 0 ? name : fmt::format("{}--{}", name, page + 1);
    table.caption = results.manifest.presentation.title + (page == 0 ? "." : " (continued).") +
                    cautions_for(rows, columns);
    for (std::size_t i = page * rows.size() / pages; i < (page + 1) * rows.size() / pages; ++i)
      table.rows.push_back(cells_of(*rows[i], columns, unit));
    abbreviate_if_wide(table);
  }
  return tables;
}

}  // namespace torus::report
