#include "measure/analysis/printing.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "core/text.hpp"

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

std::string as_lines(std::initializer_list<Sentences> groups) {
  std::string text;
  for (const Sentences& group : groups) {
    for (const std::string& sentence : group) text += sentence + "\n";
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

// Some of the rows: by their sweeps if they fill them, by their labels if they are few, or else by their
// number.
std::string in_few_words(const Rows& some, const Rows& all) {
  constexpr std::size_t most_labels = 3;
  Names sweeps, labels;
  for (const Row* row : some) {
    add_once(sweeps, row->sweep);
    labels.push_back(row->label);
  }
  const auto in_those_sweeps =
      std::ranges::count_if(all, [&](const Row* row) { return std::ranges::count(sweeps, row->sweep) > 0; });
  if (in_those_sweeps == std::ssize(some) && std::ranges::count(sweeps, "") == 0) return some_of(sweeps);
  return some.size() <= most_labels ? some_of(labels)
                                    : fmt::format("{} of the {} points", some.size(), all.size());
}

std::string interval_of(const Row& row) { return readable(*row.ci_low) + " - " + readable(*row.ci_high); }

std::string where_it_ran(const Row& row) {
  std::string place = row.ran_on == Processor::gpu ? fmt::format("GPU, {} sync", row.sync) : "CPU";
  if (!row.cache.empty()) place += ", " + row.cache;
  return row.math == Math::native ? place + ", native math" : place;
}

std::string breakdown_table(const Rows& rows) {
  TextRows table{{"ns per round"}};
  const Names parts = breakdown_parts(rows);
  table[0].insert(table[0].end(), parts.begin(), parts.end());
  for (const Row* row : rows) {
    if (!row->remainder_ns) continue;
    auto& cells = table.emplace_back(1, row->label);
    for (const std::string& part : parts) {
      const Quantity time = number_in(*row, part + "_ns");
      cells.push_back(time ? readable(*time) : "");
    }
  }
  return table.size() == 1 ? "" : "\n" + aligned(table, "<" + std::string(parts.size(), '>'));
}

// Apart from the ranking, since it is no measurement.
std::string prediction_table(const Rows& rows) {
  TextRows table{
      {"predicted for a torus machine, not measured", "ns/round", "route hops", "busiest link", ""}};
  for (const Row* row : rows) {
    if (!row->link_latency) continue;
    table.push_back({row->label, row->predicted_ns ? readable(*row->predicted_ns) : "",
                     text_in(*row, "route_hops"), text_in(*row, "link_load_max"), row->network_notes});
  }
  return table.size() == 1 ? "" : "\n" + aligned(table, "<>>><");
}

Sentences remarks_on(const Rows& rows) {
  std::set<std::string> oracles, devices, remarks;
  for (const Row* row : rows) {
    devices.insert(fill_in("{ran_on}: {device}", *row));
    if (row->backend != "reference") oracles.insert("Verified against " + row->verified_against + ".");
    if (row->was_searched()) remarks.insert(row->label + " chose " + row->flags);
    if (!row->notes.empty()) remarks.insert(row->label + ": " + row->notes);
    if (amount(row->repeats) < fewest_for_interval) {
      remarks.insert(
          fmt::format("With fewer than {} repeats an interval is only their range, and falls short of 95%.",
                      fewest_for_interval));
    }
  }
  Sentences all(rows.size() > 1 ? 1 : 0, ranking_rule);
  for (const auto& lines : {oracles, devices, remarks}) all.insert(all.end(), lines.begin(), lines.end());
  return all;
}

}  // namespace

std::string readable(double value) {
  const double size = std::abs(value);
  if (size < 99.95)
    return size == 0 ? "0" : size < 0.01 ? fmt::format("{:.3g}", value) : fmt::format("{:#.3g}", value);
  const std::string digits =
      size < 1e18 ? fmt::to_string(fmt::group_digits(std::llrint(size))) : fmt::format("{:.3g}", size);
  return value < 0 ? "-" + digits : digits;
}

std::string count_statuses(const Results& results) {
  std::string text;
  for (const Status status : {Status::ok, Status::skipped, Status::failed}) {
    const auto count = std::ranges::count(results.points, status, &Row::status);
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(status));
  }
  return text.empty() ? "no points" : text;
}

Sentences power_warning(const Rows& ranking) {
  const auto count =
      std::ranges::count_if(ranking, [](const Row* row) { return row->repeats_needed.has_value(); });
  if (count == 0) return {};
  return {
      fmt::format("With too few repeats, {1} of the {0} rows cannot be ranked, however wide the gaps. "
                  "A ranking of {0} needs {2} repeats of each: use --repeats {2}.",
                  ranking.size(), count, repeats_to_rank(ranking.size()))};
}

Sentences confound_warning(const Rows& ranking) {
  if (std::ranges::all_of(ranking, &std::string::empty, &Row::also_differs)) return {};
  return {
      "What stands under ‘also differs’ was not swept, yet differs between rows, and may cause part of a "
      "gap."};
}

Sentences optimisations(const Rows& rows) {
  std::map<std::string, Rows> by_text;
  for (const Row* row : rows) by_text[row->optimised].push_back(row);
  Sentences sentences;
  for (const auto& [text, its_rows] : by_text) {
    if (!text.empty())
      sentences.push_back(fmt::format(
          "Optimised{}: {}", by_text.size() > 1 ? " (" + in_few_words(its_rows, rows) + ")" : "", text));
  }
  return sentences;
}

Sentences missing_repeats(const Results& results) {
  std::vector<std::string> labels;
  for (const Row* row : results.timed()) {
    if (row->stopped_by == StopReason::gave_up || amount(row->repeats) < results.manifest.method.repeats)
      labels.push_back(fmt::format("{} has {}", row->label, amount(row->repeats)));
  }
  if (labels.empty()) return {};
  return {fmt::format(
      "Repeats are missing ({}), since too many gave no valid sample. Measure on an idle machine.",
      some_of(labels))};
}

Sentences untimed_points(const Results& results) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> labels;
  for (const Row& row : results.points) {
    if (!row.ok()) labels[{name_of(row.status), row.reason}].push_back(row.label);
  }
  Sentences sentences;
  for (const auto& [cause, names] : labels)
    sentences.push_back(fmt::format("{} ({}): {}", cause.first, some_of(names), cause.second));
  return sentences;
}

Sentences cautions_on(const Results& results) {
  Sentences cautions = power_warning(results.timed());
  for (const Sentences& more : {confound_warning(results.timed()), missing_repeats(results)})
    cautions.insert(cautions.end(), more.begin(), more.end());
  return cautions;
}

std::string ranked_table(const Results& results) {
  Rows rows = results.timed();
  if (rows.empty()) return as_lines({untimed_points(results)});
  std::ranges::stable_sort(rows, {}, &Row::ns_per_round);
  TextRows table{{"rank", "point", "ran on", "ns/round", "95% interval", "relative", "repeats", "launch us",
                  "compile s", confound_warning(rows).empty() ? "" : "also differs"}};
  for (const Row* row : rows) {
    table.push_back({text_in(*row, "rank"), row->label, where_it_ran(*row), readable(*row->ns_per_round),
                     interval_of(*row), readable(*row->ns_per_round / *rows.front()->ns_per_round),
                     text_in(*row, "repeats"), readable(row->launch_ns.value_or(0) * 1e-3),
                     fmt::format("{:.2f}", row->compile_seconds.value_or(0)), row->also_differs});
  }
  return aligned(table, "><<>>>>>><") + breakdown_table(rows) + prediction_table(rows) + "\n" +
         as_lines({remarks_on(rows), power_warning(rows), confound_warning(rows), optimisations(rows),
                   missing_repeats(results), untimed_points(results)});
}

std::string brief_summary(const Results& results) {
  return as_lines({{results.manifest.experiment + ": " + count_statuses(results)},
                   untimed_points(results),
                   missing_repeats(results),
                   power_warning(results.timed()),
                   confound_warning(results.timed())});
}

std::string comparison_table(const Comparison& comparison) {
  const std::vector<Match>& matches = comparison.matches;
  const bool several = !matches.empty() && matches.front().experiment != matches.back().experiment;
  TextRows table{
      {"point", "first ns/round", "interval", "second ns/round", "interval", "ratio", "p", "verdict"}};
  for (const Match& match : matches) {
    const std::string& label = (match.first != nullptr ? match.first : match.second)->label;
    auto& cells = table.emplace_back(1, several ? match.experiment + ": " + label : label);
    for (const Row* point : {match.first, match.second}) {
      const bool timed = point != nullptr && point->ok();
      cells.push_back(timed ? readable(*point->ns_per_round) : "");
      cells.push_back(timed ? interval_of(*point) : "");
    }
    cells.push_back(match.comparable() ? readable(match.difference.ratio) : "");
    cells.push_back(match.comparable() ? fmt::format("{:.2g}", match.difference.p_value) : "");
    cells.push_back(match.verdict());
  }
  return aligned(table, "<>>>>>><");
}

}  // namespace torus::measure
