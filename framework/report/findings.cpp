#include "report/findings.hpp"

#include <fmt/format.h>

#include "report/charts.hpp"
#include "report/statements.hpp"

namespace torus::report {
namespace {

using measure::Finding;
using measure::FindingKind;

constexpr std::size_t most_outcomes = 4, most_cases_named = 3;

// Rows under the names that a pattern gives them, in the order of the table.
std::vector<std::pair<std::string, Rows>> cases_in(const Finding& finding, const Rows& rows) {
  std::vector<std::pair<std::string, Rows>> cases;
  for (const Row* row : rows) {
    const std::string name = finding.for_each.empty() ? "" : name_by(finding, finding.for_each, *row);
    auto known =
        std::find_if(cases.begin(), cases.end(), [&](const auto& entry) { return entry.first == name; });
    if (known == cases.end()) known = cases.insert(known, {name, {}});
    known->second.push_back(row);
  }
  return cases;
}

// One case in full, and the others that came out the same way.
struct SharedOutcome {
  std::string name;
  Statement statement;
  measure::Names others;
  std::vector<double> their_figures;

  std::string echo() const {
    if (others.empty()) return "";
    const std::string text =
        " " + statement.likewise + " for " +
        (others.size() > most_cases_named ? fmt::format("{} more cases", others.size()) : listed(others));
    if (their_figures.empty()) return text + ".";
    const auto figure = [&](double value) {
      return statement.figures_are == "share" ? fmt::format("{:.0f}%", 100 * value)
                                              : measure::readable(value);
    };
    const std::string least = figure(std::ranges::min(their_figures)),
                      most = figure(std::ranges::max(their_figures));
    return least == most ? fmt::format("{}, with a {} of {}.", text, statement.figures_are, least)
                         : fmt::format("{}, with {}s of {} to {}.", text, statement.figures_are, least, most);
  }
};

bool has_rivals(const Finding& finding) {
  return finding.kind == FindingKind::compare || finding.kind == FindingKind::lead;
}

// What the sentences call a row, within its case.
std::string name_in_case(const Finding& finding, const Row& row) {
  const bool names_rivals = has_rivals(finding) || finding.kind == FindingKind::agree;
  return measure::fill_in(names_rivals ? finding.among : "", row) + "\n" +
         measure::fill_in(finding.along, row);
}

// The patterns that say which job a row ran, as against how.
measure::Names job_patterns(const Finding& finding, const Rows& rows) {
  measure::Names patterns{"{model}", "{size}", "{copies} copies", "{precision}", "{math} math"};
  for (const auto& [column, cell] : rows.front()->further) {
    if (column.starts_with("set.")) patterns.push_back(fmt::format("{} = {{{}}}", column.substr(4), column));
  }
  if (finding.kind == FindingKind::agree) patterns.emplace_back("{verified_rounds} rounds");
  if (finding.kind == FindingKind::trend) patterns.emplace_back("the {ran_on}");
  return patterns;
}

// The fastest of several layouts may stand for them all, but not the fastest of several jobs. Those become
// cases.
Finding with_jobs_apart(Finding finding, const Rows& rows) {
  if (finding.along == "size") finding.along = "{nodes} nodes";
  for (const std::string& pattern : job_patterns(finding, rows)) {
    std::map<std::string, std::string> job_of;
    const bool mixes_jobs = std::ranges::any_of(rows, [&](const Row* row) {
      const std::string job = measure::fill_in(pattern, *row),
                        name = measure::fill_in(finding.for_each, *row) + "\n" + name_in_case(finding, *row);
      return job_of.try_emplace(name, job).first->second != job;
    });
    if (!mixes_jobs) continue;
    std::string& cases = finding.for_each;
    if (!cases.empty() && cases.find('{') == std::string::npos) cases = fmt::format("{{{}}}", cases);
    cases.append(cases.empty() ? "" : ", ").append(pattern);
  }
  return finding;
}

// Whether the sentences speak of several rows under one name.
bool pools_rows(const Finding& finding, const Rows& rows) {
  if (finding.kind == FindingKind::agree) return false;
  std::set<std::string> names;
  for (const Row* row : rows) names.insert(name_in_case(finding, *row));
  return names.size() < rows.size();
}

bool is_confounded(const Finding& finding, const Rows& rows) {
  if (finding.kind == FindingKind::agree || finding.kind == FindingKind::parts) return false;
  const Rows met = finding.kind == FindingKind::compare ? rivals_in(finding, rows) : rows;
  return std::ranges::any_of(met, [&](const Row* row) { return !measure::confounds_of(*row, met).empty(); });
}

// A case with one rival answers nothing, which is worth saying only if no other does.
void drop_unrivalled(std::vector<std::pair<std::string, Rows>>& cases, const Finding& finding) {
  const auto is_alone = [&](const auto& entry) { return rivals_in(finding, entry.second).size() == 1; };
  if (has_rivals(finding) && !std::ranges::all_of(cases, is_alone)) std::erase_if(cases, is_alone);
}

std::string answer(const Finding& asked, const measure::Results& results) {
  Rows rows = results.timed(asked.only);
  if (asked.kind == FindingKind::parts)
    std::erase_if(rows, [](const Row* row) { return !row->remainder_ns; });
  if (rows.empty()) return "";
  const Finding finding = with_jobs_apart(asked, rows);
  std::vector<SharedOutcome> outcomes;
  bool pooled = false, confounded = false;
  auto cases = cases_in(finding, rows);
  drop_unrivalled(cases, finding);
  for (const auto& [name, its_rows] : cases) {
    const Statement statement = statement_on(finding, its_rows, results.timed().size());
    pooled |= pools_rows(finding, its_rows);
    confounded |= is_confounded(finding, its_rows);
    const auto alike = std::ranges::find_if(
        outcomes, [&](const SharedOutcome& known) { return known.statement.gist == statement.gist; });
    if (alike == outcomes.end()) {
      outcomes.push_back({name, statement});
      continue;
    }
    alike->others.push_back(name);
    alike->their_figures.insert(alike->their_figures.end(), statement.figures.begin(),
                                statement.figures.end());
  }

  std::string text = finding.about.empty() && finding.for_each.empty() ? "Here" : finding.about;
  for (std::size_t i = 0; i < std::min(outcomes.size(), most_outcomes); ++i) {
    if (!finding.for_each.empty())
      text += (i > 0 ? " For " : text.empty() ? "For " : ", for ") + outcomes[i].name;
    text += ", " + outcomes[i].statement.text + "." + outcomes[i].echo();
  }
  if (outcomes.size() > most_outcomes) text += " The table has further cases, which came out otherwise.";
  if (pooled) text += " Where several rows fit, the fastest counts.";
  if (confounded) text += " These rows also differ in what was not swept; see the table.";
  for (const measure::Status status : {measure::Status::skipped, measure::Status::failed}) {
    const auto count = std::ranges::count_if(
        results.points, [&](const Row& row) { return row.status == status && passes(row, finding.only); });
    if (count > 0) text += fmt::format(" This leaves out {}.", counted(count, name_of(status) + " point"));
  }
  return text;
}

// A figure already says which rows are to be set against each other.
Finding finding_like(const measure::Figure& figure, const Rows& rows) {
  Finding finding{.among = "label", .only = figure.only};
  if (figure.kind == measure::FigureKind::breakdown)
    return {.kind = FindingKind::parts, .for_each = "label", .only = figure.only};
  if (figure.y != "ns_per_round") return finding;
  if (figure.kind == measure::FigureKind::lines)
    return {.kind = FindingKind::lead, .among = figure.series, .along = figure.x, .only = figure.only};
  finding.for_each = figure.x;
  if (cases_in(finding, rows).size() == rows.size()) return {.among = figure.x, .only = figure.only};
  finding.among = figure.series;
  return finding;
}

}  // namespace

measure::Sentences findings_of(const measure::Results& results) {
  if (results.timed().empty()) return {"None, since no point has a time."};
  measure::Sentences answers;
  for (const Finding& finding : results.manifest.presentation.findings)
    answers.push_back(answer(finding, results));
  std::erase(answers, "");
  if (!answers.empty()) return answers;
  const measure::Figure figure = figures_of(results).front();
  return {answer(finding_like(figure, results.timed(figure.only)), results)};
}

}  // namespace torus::report
