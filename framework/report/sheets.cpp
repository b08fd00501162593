#include "report/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "measure/printing.hpp"
#include "report/columns.hpp"

namespace torus::report {
namespace {

constexpr std::size_t rows_per_page = 44;

std::vector<std::string> columns_to_show(const measure::Results& results, const Rows& rows) {
  std::vector<std::string> columns = results.manifest.presentation.table;
  if (columns.empty()) {
    columns = {"rank", "label", "ran_on", "ns_per_round", "repeats"};
    for (const std::string& part : measure::breakdown_parts) columns.push_back(part + "_ns");
  }
  if (std::find(columns.begin(), columns.end(), "also_differs") == columns.end()) {
    const auto rank = std::find(columns.begin(), columns.end(), "rank");
    columns.insert(rank == columns.end() ? rank : rank + 1, "also_differs");
  }
  std::erase_if(columns, [&](const std::string& column) {
    return std::all_of(rows.begin(), rows.end(),
                       [&](const Row* row) { return text_in(*row, column).empty(); });
  });
  return columns;
}

bool holds_numbers(const Rows& rows, const std::string& column) {
  return std::all_of(rows.begin(), rows.end(), [&](const Row* row) {
    return text_in(*row, column).empty() || number_in(*row, column);
  });
}

Sheet headed_sheet(const std::vector<std::string>& columns, const Rows& rows) {
  Sheet sheet;
  for (const std::string& column : columns) {
    sheet.headings.push_back(heading_of(column));
    sheet.numeric.push_back(holds_numbers(rows, column));
    if (column != "ns_per_round") continue;
    sheet.headings.emplace_back(have_full_intervals(rows) ? "95% interval" : "Range");
    sheet.numeric.push_back(true);
  }
  return sheet;
}

std::vector<std::string> cells_of(const Row& row, const std::vector<std::string>& columns) {
  std::vector<std::string> cells;
  for (const std::string& column : columns) {
    cells.push_back(shown(row, column));
    if (column == "ns_per_round") cells.push_back(shown(row, "ci_low") + "–" + shown(row, "ci_high"));
  }
  return cells;
}

}  // namespace

std::vector<Sheet> result_sheets(const measure::Results& results, const std::string& name) {
  const Rows rows = timed_rows(results);
  const std::vector<std::string> columns = columns_to_show(results, rows);
  std::vector<Sheet> sheets;
  if (columns.empty()) return sheets;
  for (std::size_t first = 0; first < rows.size(); first += rows_per_page) {
    Sheet& sheet = sheets.emplace_back(headed_sheet(columns, rows));
    sheet.name = first == 0 ? name : fmt::format("{}--{}", name, sheets.size());
    sheet.caption = results.manifest.presentation.title + (first == 0 ? "." : " (continued).");
    if (std::find(columns.begin(), columns.end(), "rank") != columns.end() && rows.size() > 1)
      sheet.caption += " " + measure::ranking_rule(rows);
    if (const std::string warning = measure::confound_warning(rows); !warning.empty())
      sheet.caption += " " + warning;
    for (std::size_t i = first; i < std::min(first + rows_per_page, rows.size()); ++i) {
      sheet.rows.push_back(cells_of(*rows[i], columns));
    }
  }
  return sheets;
}

Sheet platform_sheet(const measure::Manifest& manifest, const std::string& name) {
  const Machine& machine = manifest.machine;
  Sheet sheet{name, "The platform.", {"Part", "Description"}, {false, false}};
  const auto add = [&](const std::string& part, const std::string& text) {
    if (!text.empty()) sheet.rows.push_back({part, text});
  };
  for (const GpuLimits& gpu : machine.gpus) {
    add("GPU", fmt::format("{}, sm_{}, {} multiprocessors at {} MHz", gpu.name, gpu.architecture,
                           gpu.multiprocessors, gpu.clock_mhz));
    add("GPU memory", fmt::format("{}, {:.0f} GB/s at its peak; {} of L2", format_bytes(gpu.memory_bytes),
                                  gpu.memory_bytes_per_second * 1e-9, format_bytes(gpu.l2_bytes)));
  }
  if (machine.gpus.empty()) add("GPU", "none: every time is a CPU's");
  add("Driver", machine.driver);
  add("NVRTC", machine.nvrtc);
  add("CPU", fmt::format("{}, {} threads", machine.cpu, machine.cpu_threads));
  add("Host compiler", machine.compiler);
  add("Program", fmt::format("torus {}, commit {}", manifest.program_version, manifest.commit));
  add("Measured", manifest.date.substr(0, manifest.date.find('T')));
  return sheet;
}

}  // namespace torus::report
