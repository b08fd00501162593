#include "measure/results.hpp"

#include <algorithm>
#include <set>

#include "core/fail.hpp"
#include "formats/numbers.hpp"
#include "formats/table.hpp"
#include "measure/confounds.hpp"
#include "measure/facts.hpp"
#include "measure/kernel_store.hpp"

namespace torus::measure {
namespace {

Table summary_table(const std::vector<PointResult>& points) {
  Table table{summary_columns()};
  std::set<std::string> further;
  for (const PointResult& point : points) {
    for (const auto& [column, cell] : point.row) further.insert(column);
  }
  for (const std::string& column : summary_columns()) further.erase(column);
  table.columns.insert(table.columns.end(), further.begin(), further.end());
  for (const PointResult& point : points) {
    auto& cells = table.rows.emplace_back();
    for (const std::string& column : table.columns) cells.push_back(text_in(point.row, column));
  }
  return table;
}

Table samples_table(const std::vector<PointResult>& points) {
  Table table{{"point", "backend", "part", "repeat", "rounds", "seconds", "clock_mhz", "discarded"}};
  for (const PointResult& point : points) {
    for (const auto& [part, repeats] : point.runs) {
      const double lowest_clock = lowest_fair_clock(repeats);
      for (const auto& [repeat, runs] : repeats) {
        for (const TimedRun& run : runs) {
          table.rows.push_back({text_in(point.row, "point"), text_in(point.row, "backend"), part,
                                std::to_string(repeat), std::to_string(run.rounds),
                                format_number(run.seconds), format_number(run.clock_mhz),
                                run.clock_mhz < lowest_clock ? "throttled" : ""});
        }
      }
    }
  }
  return table;
}

std::vector<Row> read_rows(const std::filesystem::path& path, const std::vector<std::string>& needed) {
  const Table table = read_table(path);
  for (const std::string& column : needed) table.column(column);
  std::vector<Row> rows;
  for (const auto& cells : table.rows) {
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) row[table.columns[i]] = cells[i];
  }
  return rows;
}

double stored_number(const Row& row, const std::string& column, const std::filesystem::path& path) {
  constexpr double beyond_any = 1e18;
  const std::optional<double> value = number_in(row, column);
  if (!value || *value < 0 || *value > beyond_any) {
    reject("{} is damaged: the {} of point {} is '{}'", path.string(), column, text_in(row, "point"),
           text_in(row, column));
  }
  return *value;
}

}  // namespace

bool PointResult::ok() const { return text_in(row, "status") == "ok"; }

Repeats PointResult::times() const {
  const auto whole = runs.find(whole_round);
  return whole == runs.end() ? Repeats{} : times_of(whole->second);
}

void store_results(const std::filesystem::path& folder, const Results& results,
                   const std::filesystem::path& sources) {
  std::filesystem::create_directories(folder);
  // Until the new manifest is there, no mixture of old and new files may pass for whole.
  std::filesystem::remove(folder / "manifest.json");
  std::set<std::string> kernels;
  for (const PointResult& point : results.points) kernels.insert(text_in(point.row, "kernel"));
  kernels.erase("");
  store_kernels(kernels, sources, folder);
  write_table(folder / "samples.csv", samples_table(results.points));
  write_table(folder / "summary.csv", summary_table(results.points));
  write_manifest(folder / "manifest.json", results.manifest);
}

Results load_results(const std::filesystem::path& folder) {
  Results results{read_manifest(folder / "manifest.json")};
  const std::filesystem::path summary = folder / "summary.csv", samples = folder / "samples.csv";
  std::map<std::string, std::map<std::string, RunsByRepeat>> runs;
  for (const Row& row : read_rows(samples, {"point", "part", "repeat", "rounds", "seconds", "clock_mhz"})) {
    const auto repeat = static_cast<int>(std::min(stored_number(row, "repeat", samples), 1e9));
    runs[row.at("point")][row.at("part")][repeat].push_back(
        {static_cast<std::uint64_t>(stored_number(row, "rounds", samples)),
         stored_number(row, "seconds", samples), stored_number(row, "clock_mhz", samples)});
  }
  for (const Row& row : read_rows(summary, {"point", "label", "backend", "status"})) {
    const PointResult& point = results.points.emplace_back(PointResult{row, runs[row.at("point")]});
    if (!point.ok()) continue;
    for (const char* column : {"ns_per_round", "ci_low", "ci_high"}) stored_number(row, column, summary);
    if (point.times().empty())
      reject("{} is damaged: it lacks the runs of point {}", samples.string(), row.at("point"));
  }
  return results;
}

void rank_points(std::vector<PointResult>& points) {
  std::vector<PointResult*> timed;
  std::vector<const Row*> rows;
  std::vector<Repeats> times;
  for (PointResult& point : points) {
    if (!point.ok()) continue;
    timed.push_back(&point);
    rows.push_back(&point.row);
    times.push_back(point.times());
  }
  for (const Placing& placing : rank_by_time(times)) {
    Row& row = timed[placing.index]->row;
    row["rank"] = std::to_string(placing.rank);
    row["also_differs"] = confounds_of(row, rows);
    row["repeats_needed"] = placing.repeats_needed > 0 ? std::to_string(placing.repeats_needed) : "";
  }
}

}  // namespace torus::measure
