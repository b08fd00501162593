#include "measure/printing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace torus::measure {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

// `alignment` has '<' or '>' for each column.
std::string aligned(const TextRows& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += alignment[i] == '<' ? fmt::format("{:<{}}  ", row[i], widths[i])
                                  : fmt::format("{:>{}}  ", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string readable_cell(const Row& row, const std::string& column, double scale = 1) {
  const std::optional<double> value = number_in(row, column);
  return value ? readable(*value * scale) : "";
}

std::string interval_of(const Row& row) {
  return readable_cell(row, "ci_low") + " - " + readable_cell(row, "ci_high");
}

std::string where_it_ran(const Row& row) {
  std::string place = text_in(row, "ran_on");
  if (place == "GPU") place += fmt::format(", {} sync", text_in(row, "sync"));
  if (!text_in(row, "cache").empty()) place += ", " + text_in(row, "cache");
  return text_in(row, "math") == "native" ? place + ", native math" : place;
}

std::string breakdown_table(const std::vector<const Row*>& rows) {
  TextRows table{{"ns per round"}};
  table[0].insert(table[0].end(), breakdown_parts.begin(), breakdown_parts.end());
  for (const Row* row : rows) {
    if (!number_in(*row, "remainder_ns")) continue;
    auto& cells = table.emplace_back(1, text_in(*row, "label"));
    for (const std::string& part : breakdown_parts) cells.push_back(readable_cell(*row, part + "_ns"));
  }
  return table.size() == 1 ? "" : "\n" + aligned(table, "<>>>>>");
}

std::string remarks_on(const std::vector<const Row*>& rows) {
  std::set<std::string> devices, oracles, remarks;
  for (const Row* row : rows) {
    const std::string& label = text_in(*row, "label");
    devices.insert(text_in(*row, "ran_on") + ": " + text_in(*row, "device"));
    if (text_in(*row, "backend") != "reference")
      oracles.insert("Verified against " + text_in(*row, "verified_against") + ".");
    if (text_in(*row, "backend_asked") == "auto") remarks.insert(label + " chose " + text_in(*row, "flags"));
    if (!text_in(*row, "notes").empty()) remarks.insert(label + ": " + text_in(*row, "notes"));
    if (number_in(*row, "repeats") < fewest_for_interval) {
      remarks.insert(
          fmt::format("With fewer than {} repeats an interval is only their range, and falls short of 95%.",
                      fewest_for_interval));
    }
  }
  std::string text = "\n";
  if (rows.size() > 1) text += ranking_rule(rows) + "\n";
  if (const std::string warning = confound_warning(rows); !warning.empty()) text += warning + "\n";
  for (const std::string& sentence : optimisations(rows)) text += sentence + "\n";
  for (const auto& lines : {oracles, devices, remarks}) {
    for (const std::string& line : lines) text += line + "\n";
  }
  return text;
}

// "first; second; and 3 more".
std::string some_of(const std::vector<std::string>& labels) {
  constexpr std::size_t most_named = 6;
  std::string text = labels.front();
  for (std::size_t i = 1; i < std::min(labels.size(), most_named); ++i) text += "; " + labels[i];
  return labels.size() > most_named ? fmt::format("{}; and {} more", text, labels.size() - most_named) : text;
}

}  // namespace

std::string power_warning(const std::vector<const Row*>& rows) {
  const auto is_short = [](const Row* row) { return number_in(*row, "repeats_needed").has_value(); };
  const auto count = std::count_if(rows.begin(), rows.end(), is_short);
  if (count == 0) return "";
  return fmt::format(
      "Among {0} rows, {1} have too few repeats to be told apart, however wide the gap. It needs {2}: use "
      "--repeats {2}.",
      rows.size(), count, repeats_to_rank(rows.size()));
}

std::string ranking_rule(const std::vector<const Row*>& rows) {
  const std::string warning = power_warning(rows);
  return "Rows share a rank where the statistics cannot tell them apart." +
         (warning.empty() ? "" : " " + warning);
}

std::string confound_warning(const std::vector<const Row*>& rows) {
  const auto is_fair = [](const Row* row) { return text_in(*row, "also_differs").empty(); };
  if (std::all_of(rows.begin(), rows.end(), is_fair)) return "";
  return "What stands under 'also differs' was not swept, yet differs between rows, and may cause part of a "
         "gap.";
}

std::vector<std::string> ranking_cautions(const Results& results) {
  std::vector<const Row*> rows;
  for (const PointResult& point : results.points) {
    if (point.ok()) rows.push_back(&point.row);
  }
  std::vector<std::string> cautions{power_warning(rows), confound_warning(rows)};
  std::erase(cautions, "");
  return cautions;
}

std::vector<std::string> optimisations(const std::vector<const Row*>& rows) {
  std::map<std::string, std::vector<std::string>> labels;
  for (const Row* row : rows) labels[text_in(*row, "optimised")].push_back(text_in(*row, "label"));
  std::vector<std::string> sentences;
  for (const auto& [text, names] : labels) {
    if (!text.empty())
      sentences.push_back(
          fmt::format("Optimised{}: {}", labels.size() > 1 ? " (" + some_of(names) + ")" : "", text));
  }
  return sentences;
}

std::string readable(double value) {
  const double size = std::abs(value);
  if (size < 99.95)
    return size == 0 ? "0" : size < 0.01 ? fmt::format("{:.3g}", value) : fmt::format("{:#.3g}", value);
  std::string digits = fmt::format("{:.0f}", size);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return value < 0 ? "-" + digits : digits;
}

std::string ranked_table(const Results& results) {
  std::vector<const Row*> rows;
  for (const PointResult& point : results.points) {
    if (point.ok()) rows.push_back(&point.row);
  }
  if (rows.empty()) return list_untimed(results);
  const auto time_of = [](const Row* row) { return number_in(*row, "ns_per_round").value_or(0); };
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const Row* a, const Row* b) { return time_of(a) < time_of(b); });

  TextRows table{{"rank", "point", "ran on", "ns/round", "95% interval", "relative", "repeats", "launch us",
                  "compile s", confound_warning(rows).empty() ? "" : "also differs"}};
  for (const Row* row : rows) {
    table.push_back({text_in(*row, "rank"), text_in(*row, "label"), where_it_ran(*row),
                     readable(time_of(row)), interval_of(*row),
                     readable(time_of(row) / time_of(rows.front())), text_in(*row, "repeats"),
                     readable_cell(*row, "launch_ns", 1e-3),
                     fmt::format("{:.2f}", number_in(*row, "compile_seconds").value_or(0)),
                     text_in(*row, "also_differs")});
  }
  return aligned(table, "><<>>>>>><") + breakdown_table(rows) + remarks_on(rows) + list_untimed(results);
}

std::string count_statuses(const Results& results) {
  std::string text;
  for (const char* status : {"ok", "skipped", "failed"}) {
    const auto count =
        std::count_if(results.points.begin(), results.points.end(),
                      [&](const PointResult& point) { return text_in(point.row, "status") == status; });
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, status);
  }
  return text.empty() ? "no points" : text;
}

std::vector<std::string> untimed_points(const Results& results) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> labels;
  for (const PointResult& point : results.points) {
    if (!point.ok())
      labels[{text_in(point.row, "status"), text_in(point.row, "reason")}].push_back(
          text_in(point.row, "label"));
  }
  std::vector<std::string> sentences;
  for (const auto& [cause, names] : labels)
    sentences.push_back(fmt::format("{} ({}): {}", cause.first, some_of(names), cause.second));
  return sentences;
}

std::string list_untimed(const Results& results) {
  std::string text;
  for (const std::string& sentence : untimed_points(results)) text += sentence + "\n";
  return text;
}

std::string comparison_table(const Comparison& comparison) {
  const std::vector<Match>& matches = comparison.matches;
  const bool several = !matches.empty() && matches.front().experiment != matches.back().experiment;
  TextRows table{
      {"point", "first ns/round", "interval", "second ns/round", "interval", "ratio", "p", "verdict"}};
  for (const Match& match : matches) {
    const std::string& label = text_in((match.first != nullptr ? match.first : match.second)->row, "label");
    auto& cells = table.emplace_back(1, several ? match.experiment + ": " + label : label);
    for (const PointResult* point : {match.first, match.second}) {
      const bool timed = point != nullptr && point->ok();
      cells.push_back(timed ? readable_cell(point->row, "ns_per_round") : "");
      cells.push_back(timed ? interval_of(point->row) : "");
    }
    cells.push_back(match.comparable() ? readable(match.difference.ratio) : "");
    cells.push_back(match.comparable() ? fmt::format("{:.2g}", match.difference.p_value) : "");
    cells.push_back(match.verdict());
  }
  return aligned(table, "<>>>>>><");
}

}  // namespace torus::measure
