#include "measure/store/results.hpp"

#include <climits>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "formats/numbers.hpp"
#include "formats/table.hpp"

namespace torus::measure {
namespace {

constexpr const char* staging_folder = ".staged";

Table summary_table(const std::vector<Row>& rows) {
  Table table{summary_columns(rows)};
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

[[noreturn]] void reject_as_cut(const std::string& file, const std::string& sign) {
  reject("{} is damaged or cut short: {}. Copy it again from its source, or measure anew with --overwrite",
         file, sign);
}

Table read_whole_table(const std::filesystem::path& path, const Manifest& manifest) {
  const std::string text = decode_text(read_file(path), path.string());
  if (!text.ends_with('\n')) reject_as_cut(path, "its last line has no end");
  Table table = parse_table(text, path.string());
  const auto written = manifest.rows.find(path.filename());
  if (written != manifest.rows.end() && table.rows.size() < written->second)
    reject_as_cut(path, fmt::format("it has {} of its {} rows", table.rows.size(), written->second));
  return table;
}

// A whole repeat has one run, or three lengths equally often, unless --rounds left less room.
bool lacks_runs(const RunsByRepeat& repeats) {
  const TimedRuns& last = repeats.rbegin()->second;
  std::set<std::uint64_t> lengths;
  for (const TimedRun& run : last) lengths.insert(run.rounds);
  const auto no_longer =
      std::ranges::count_if(repeats, [&](const auto& repeat) { return repeat.second.size() <= last.size(); });
  return repeats.size() > 1 && no_longer == 1 && (last.size() != lengths.size() || last.size() == 2);
}

// Version 1 counts no rows, but each of its tables tells what the other should end with.
void require_matching_ends(const Results& results, std::size_t points_sampled, const Table& samples,
                           const Table& summary) {
  const auto has_runs = [](const Row& row) { return !row.runs.empty(); };
  if (std::ranges::count_if(results.points, has_runs) < static_cast<std::ptrdiff_t>(points_sampled))
    reject_as_cut(summary.name, "it lacks points that samples.csv has");
  if (results.points.empty() && results.manifest.shard.count == 1)
    reject_as_cut(summary.name, "it has no rows");
  if (results.timed().empty()) return;
  const Row& last = *results.timed().back();
  if (last.times().size() < last.repeats || lacks_runs(last.runs.at(Part::whole)))
    reject_as_cut(samples.name, "it lacks runs of point " + text_in(last, "point"));
}

}  // namespace

Rows Results::timed(const Filter& only) const {
  Rows rows;
  for (const Row& row : points) {
    if (row.ok() && passes(row, only)) rows.push_back(&row);
  }
  return rows;
}

bool holds_results(const std::filesystem::path& folder) {
  return exists(folder / "manifest.json") ||
         (exists(folder / "summary.csv") && !exists(folder / staging_folder / "manifest.json"));
}

void store_results(const std::filesystem::path& folder, const Results& results) {
  const std::map<std::string, Table> tables{{"samples.csv", samples_table(results.points)},
                                            {"summary.csv", summary_table(results.points)}};
  Manifest manifest = results.manifest;
  manifest.format_version = results_format_version;
  // What the folder holds stays until all that replaces it is on the disk.
  const std::filesystem::path staged = folder / staging_folder;
  create_directories(staged);
  for (const auto& [name, table] : tables) {
    write_table(staged / name, table);
    manifest.rows[name] = table.rows.size();
  }
  write_manifest(staged / "manifest.json", manifest);
  // Until the new manifest is there, no mixture of old and new files may pass for whole.
  remove(folder / "manifest.json");
  for (const char* name : {"samples.csv", "summary.csv", "manifest.json"})
    rename(staged / name, folder / name);
  remove_all(staged);
}

Results load_results(const std::filesystem::path& folder) {
  Results results{read_manifest(folder / "manifest.json")};
  const Table samples = read_whole_table(folder / "samples.csv", results.manifest);
  const Table summary = read_whole_table(folder / "summary.csv", results.manifest);
  std::map<std::string, std::map<Part, RunsByRepeat>> runs;
  read_rows(samples, [&](const auto& cell) {
    const auto count = [&](const char* column, std::uint64_t most) {
      return parse_count(cell(column), column, 0, most);
    };
    const auto quantity = [&](const char* column) { return plausible(parse_number(cell(column)), column); };
    runs[cell("point")][value_named<Part>(cell("part"), "part")][static_cast<int>(count("repeat", INT_MAX))]
        .push_back({count("rounds", UINT64_MAX), quantity("seconds"), quantity("clock_mhz")});
  });
  const std::size_t points_sampled = runs.size();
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
      reject_as_cut(samples.name, "it lacks the runs of point " + text_in(*row, "point"));
  }
  if (results.manifest.format_version == 1) require_matching_ends(results, points_sampled, samples, summary);
  return results;
}

}  // namespace torus::measure
