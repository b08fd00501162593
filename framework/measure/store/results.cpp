#include "measure/store/results.hpp"

#include <climits>

#include "core/fail.hpp"
#include "formats/numbers.hpp"
#include "formats/table.hpp"

namespace torus::measure {
namespace {

Table summary_table(const std::vector<Row>& rows) {
  Table table{summary_columns()};
  std::set<std::string> further;
  for (const Row& row : rows) {
    for (const auto& [column, cell] : row.further) further.insert(column);
  }
  table.columns.insert(table.columns.end(), further.begin(), further.end());
  for (const Row& row : rows) {
    auto& cells = table.rows.emplace_back();
    for (const std::string& column : table.columns) cells.push_back(text_in(row, column));
  }
  return table;
}

Table samples_table(const std::vector<Row>& rows) {
  Table table{{"point", "backend", "part", "repeat", "rounds", "seconds", "clock_mhz", "discarded"}};
  for (const Row& row : rows) {
    for (const auto& [part, repeats] : row.runs) {
      const double lowest_clock = lowest_fair_clock(repeats);
      for (const auto& [repeat, runs] : repeats) {
        for (const TimedRun& run : runs) {
          table.rows.push_back({text_in(row, "point"), row.backend, name_of(part), std::to_string(repeat),
                                std::to_string(run.rounds), format_number(run.seconds),
                                format_number(run.clock_mhz),
                                run.clock_mhz < lowest_clock ? "throttled" : ""});
        }
      }
    }
  }
  return table;
}

// Has `read` take each row's cells, and gives any fault that it finds its place.
void read_rows(const Table& table, const auto& read) {
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    try {
      read([&](const std::string& column) { return table.rows[i][table.column(column)]; });
    } catch (const Error& error) {
      reject("{} is damaged in row {}: {}", table.name, i + 2, error.what());
    }
  }
}

double plausible(Quantity value, std::string_view column) {
  constexpr double beyond_any = 1e18;
  if (!(value >= 0 && value <= beyond_any)) reject("{} is missing or out of range", column);
  return *value;
}

}  // namespace

Rows Results::timed(const Filter& only) const {
  Rows rows;
  for (const Row& row : points) {
    const auto passes = [&](const auto& condition) {
      return std::ranges::count(condition.second, text_in(row, condition.first)) > 0;
    };
    if (row.ok() && std::ranges::all_of(only, passes)) rows.push_back(&row);
  }
  return rows;
}

void store_results(const std::filesystem::path& folder, const Results& results) {
  const std::map<std::string, Table> tables{{"samples.csv", samples_table(results.points)},
                                            {"summary.csv", summary_table(results.points)}};
  Manifest manifest = results.manifest;
  manifest.format_version = results_format_version;
  create_directories(folder);
  // Until the new manifest is there, no mixture of old and new files may pass for whole.
  remove(folder / "manifest.json");
  for (const auto& [name, table] : tables) {
    write_table(folder / name, table);
    manifest.rows[name] = table.rows.size();
  }
  write_manifest(folder / "manifest.json", manifest);
}

Results load_results(const std::filesystem::path& folder) {
  Results results{read_manifest(folder / "manifest.json")};
  const Table samples = read_table(folder / "samples.csv"), summary = read_table(folder / "summary.csv");
  std::map<std::string, std::map<Part, RunsByRepeat>> runs;
  read_rows(samples, [&](const auto& cell) {
    const auto count = [&](const char* column, std::uint64_t most) {
      return parse_count(cell(column), column, 0, most);
    };
    const auto quantity = [&](const char* column) { return plausible(parse_number(cell(column)), column); };
    runs[cell("point")][value_named<Part>(cell("part"), "part")][static_cast<int>(count("repeat", INT_MAX))]
        .push_back({count("rounds", UINT64_MAX), quantity("seconds"), quantity("clock_mhz")});
  });
  for (const char* needed : {"point", "label", "backend", "status"}) summary.column(needed);
  read_rows(summary, [&](const auto& cell) {
    Row& row =
        results.points.emplace_back(Row{.runs = runs[cell("point")], .shard = results.manifest.shard.index});
    for (const std::string& column : summary.columns) set_cell(row, column, cell(column));
    if (row.ran_on == Processor::gpu && !row.style) row.style = Style::tuned;  // the only one in version 1
    if (!row.ok()) return;
    for (const char* column : {"ns_per_round", "ci_low", "ci_high"})
      plausible(number_in(row, column), column);
  });
  for (const Row* row : results.timed()) {
    if (row->times().empty())
      reject("{} is damaged: it lacks the runs of point {}", samples.name, text_in(*row, "point"));
  }
  return results;
}

}  // namespace torus::measure
