#include "report/compose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "measure/printing.hpp"
#include "report/charts.hpp"
#include "report/cost_model.hpp"
#include "report/escape.hpp"
#include "report/sheets.hpp"

namespace torus::report {
namespace {

// Two titles may have the same slug, but not the same file.
class UniqueNames {
 public:
  std::string take(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{}-{}", wanted, number);
    return name;
  }

 private:
  std::set<std::string> taken_{"cost-model"};
};

std::string name_models(const measure::Results& results) {
  std::set<std::string> models;
  for (const Row* row : timed_rows(results)) models.insert(text_in(*row, "model"));
  if (models.empty()) return "";
  return fmt::format(" Model{}: {}.", models.size() > 1 ? "s" : "", fmt::join(models, ", "));
}

// Small tori get fewer threads than the machine has, which a reader would not guess.
std::string count_cpu_threads(const measure::Results& results) {
  std::set<double> counts;
  for (const Row* row : timed_rows(results, {{"ran_on", {"CPU"}}}))
    counts.insert(number_in(*row, "threads").value_or(1));
  if (counts.empty()) return "";
  return fmt::format(" The CPU used {}{:g} of its {} threads.",
                     counts.size() > 1 ? fmt::format("{:g} to ", *counts.begin()) : "", *counts.rbegin(),
                     results.manifest.machine.cpu_threads);
}

std::vector<std::string> remarks_about(const measure::Results& results) {
  std::vector<std::string> remarks{"Points: " + measure::count_statuses(results) + "." +
                                   name_models(results) + count_cpu_threads(results)};
  if (results.manifest.math.contains("native"))
    remarks.emplace_back("Points with native math may differ in their last bits.");
  if (!timed_rows(results).empty() && timed_rows(results, {{"ran_on", {"GPU"}}}).empty()) {
    remarks.emplace_back("Every time here is a CPU's.");
  }
  for (const std::string& sentence : measure::optimisations(timed_rows(results))) remarks.push_back(sentence);
  const std::vector<std::string> untimed = measure::untimed_points(results);
  remarks.insert(remarks.end(), untimed.begin(), untimed.end());
  return remarks;
}

// A macro is defined even without its point, so that a thesis still compiles and shows the gap.
std::vector<Macro> macros_for(const measure::Number& number, const measure::Results& results) {
  const Rows rows = timed_rows(results, number.only), divisors = timed_rows(results, number.over);
  const std::string missing = "(not measured)";
  const auto cell = [&](const std::string& column) {
    return rows.size() == 1 ? shown(*rows[0], column) : missing;
  };
  if (number.over.empty()) {
    if (number.column != "ns_per_round") return {{number.name, cell(number.column)}};
    return {{number.name, cell("ns_per_round")},
            {number.name + "Low", cell("ci_low")},
            {number.name + "High", cell("ci_high")}};
  }
  const double divisor = divisors.size() == 1 ? number_in(*divisors[0], number.column).value_or(0) : 0;
  if (rows.size() != 1 || divisor == 0) return {{number.name, missing}};
  return {{number.name, measure::readable(number_in(*rows[0], number.column).value_or(0) / divisor)}};
}

void add_macros(Document& document, const measure::Results& results, std::vector<std::string>& warnings) {
  for (const measure::Number& number : results.manifest.presentation.numbers) {
    const std::string place = fmt::format("{}: the number '{}'", results.manifest.experiment, number.name);
    if (timed_rows(results, number.only).size() > 1)
      warnings.push_back(place + " fits several points; narrow its `only`");
    if (!number.over.empty() && timed_rows(results, number.over).size() > 1)
      warnings.push_back(place + " is over several points; narrow its `over`");
    for (const Macro& macro : macros_for(number, results)) {
      const bool taken =
          macro.name == "Time" || std::any_of(document.macros.begin(), document.macros.end(),
                                              [&](const Macro& other) { return other.name == macro.name; });
      if (taken || !measure::is_macro_name(macro.name)) {
        warnings.push_back(place + " is left out; give it a name of its own, all letters");
        break;
      }
      document.macros.push_back(macro);
    }
  }
}

Section platform_section(const std::vector<measure::Results>& all, UniqueNames& names) {
  Section section{"platform", "The platform"};
  std::map<std::string, std::size_t> sheet_of;
  std::vector<std::string> users;
  for (const measure::Results& results : all) {
    const auto [entry, fresh] = sheet_of.try_emplace(
        measure::identity_of(results.manifest.machine) + results.manifest.commit, users.size());
    if (fresh) {
      section.sheets.push_back(platform_sheet(results.manifest, names.take("platform")));
      users.emplace_back();
    }
    users[entry->second] += (fresh ? "" : ", ") + results.manifest.experiment;
  }
  for (std::size_t i = 0; i < users.size() && users.size() > 1; ++i)
    section.sheets[i].caption = "The platform of " + users[i] + ".";
  return section;
}

}  // namespace

Document compose(const std::vector<measure::Results>& all, std::vector<std::string>& warnings) {
  UniqueNames names;
  const Machine& machine = all.front().manifest.machine;
  const std::optional<CostModel> cost_model = fit_cost_model(all);
  Document document{
      {platform_section(all, names)},
      {{"Gpu", machine.gpus.empty() ? "no GPU" : machine.gpus.front().name}, {"Cpu", machine.cpu}}};
  if (document.sections[0].sheets.size() > 1)
    warnings.emplace_back("the experiments are from more than one machine or build");
  if (cost_model)
    document.macros.push_back({"CostModelError", fmt::format("{:.1f}%", 100 * cost_model->median_error())});

  for (const measure::Results& results : all) {
    const std::string name = names.take(slug(results.manifest.experiment));
    const measure::Presentation& presentation = results.manifest.presentation;
    document.sections.push_back({name, presentation.title, presentation.question, remarks_about(results),
                                 charts_of(results, name), result_sheets(results, name)});
    add_macros(document, results, warnings);
    UniqueNames labels;
    for (const Row* row : timed_rows(results)) {
      document.times.push_back(
          {name + "/" + labels.take(slug(text_in(*row, "label"))), shown(*row, "ns_per_round")});
    }
  }
  if (cost_model) document.sections.push_back(cost_model_section(*cost_model));
  return document;
}

}  // namespace torus::report
