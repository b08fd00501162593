#include <fmt/ranges.h>

#include "report/charts.hpp"
#include "report/conditions.hpp"
#include "report/cost_model.hpp"
#include "report/findings.hpp"
#include "report/method.hpp"
#include "report/report.hpp"
#include "report/tables.hpp"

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

// Small tori get fewer threads than the machine has, which a reader would not guess.
std::string count_cpu_threads(const measure::Results& results) {
  std::set<std::uint64_t> counts;
  for (const Row* row : results.timed({{"ran_on", {"CPU"}}})) counts.insert(row->threads.value_or(1));
  if (counts.empty()) return "";
  return fmt::format(" The CPU used {}{} of its {} threads.",
                     counts.size() > 1 ? fmt::format("{} to ", *counts.begin()) : "", *counts.rbegin(),
                     results.manifest.machine.cpu_threads);
}

std::vector<std::string> remarks_about(const measure::Results& results) {
  std::vector<std::string> remarks{"Points: " + measure::count_statuses(results) + "." +
                                   count_cpu_threads(results)};
  if (results.manifest.math.contains(Math::native))
    remarks.emplace_back("Points with native math may differ in their last bits.");
  if (!results.timed().empty() && results.timed({{"ran_on", {"GPU"}}}).empty()) {
    remarks.emplace_back("Every time here is a CPU's.");
  }
  for (const std::string& sentence : measure::optimisations(results.timed())) remarks.push_back(sentence);
  for (const std::string& sentence : measure::missing_repeats(results)) remarks.push_back(sentence);
  for (const std::string& sentence : measure::untimed_points(results)) remarks.push_back(sentence);
  return remarks;
}

// A macro is defined even without its point, so that a thesis still compiles and shows the gap.
std::vector<Macro> macros_for(const measure::Number& number, const measure::Results& results) {
  const Rows rows = results.timed(number.only), divisors = results.timed(number.over);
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
    if (results.timed(number.only).size() > 1)
      warnings.push_back(place + " fits several points; narrow its `only`");
    if (!number.over.empty() && results.timed(number.over).size() > 1)
      warnings.push_back(place + " is over several points; narrow its `over`");
    for (const Macro& macro : macros_for(number, results)) {
      const bool taken =
          macro.name == "Time" || std::ranges::count(document.macros, macro.name, &Macro::name) > 0;
      if (taken || !measure::is_macro_name(macro.name)) {
        warnings.push_back(place + " is left out; give it a name of its own, all letters");
        break;
      }
      document.macros.push_back(macro);
    }
  }
}

Section method_section(const std::vector<measure::Results>& all, UniqueNames& names) {
  Section section{.name = "platform", .title = "Method", .passages = method_of(all)};
  std::map<std::string, std::size_t> table_of;
  std::vector<std::string> users;
  for (const measure::Results& results : all) {
    const auto [entry, fresh] = table_of.try_emplace(
        measure::identity_of(results.manifest.machine) + results.manifest.commit, users.size());
    if (fresh) {
      section.tables.push_back(platform_table(results.manifest, names.take("platform")));
      users.emplace_back();
    }
    users[entry->second] += (fresh ? "" : ", ") + results.manifest.experiment;
  }
  for (std::size_t i = 0; i < users.size() && users.size() > 1; ++i)
    section.tables[i].caption = "The platform of " + users[i] + ".";
  return section;
}

// By name, but each directly behind the one that it asks to follow, if that is here.
std::vector<measure::Results> in_order_of_reading(const std::vector<measure::Results>& all) {
  std::vector<const measure::Results*> order;
  const std::function<void(const measure::Results&)> place = [&](const measure::Results& results) {
    if (std::ranges::count(order, &results) > 0) return;
    order.push_back(&results);
    for (const measure::Results& other : all) {
      if (other.manifest.presentation.after == results.manifest.experiment) place(other);
    }
  };
  for (const measure::Results& results : all) {
    const auto is_followed = [&](const measure::Results& other) {
      return other.manifest.experiment == results.manifest.presentation.after;
    };
    if (std::ranges::none_of(all, is_followed)) place(results);
  }
  for (const measure::Results& results : all) place(results);  // those that follow each other in a circle
  std::vector<measure::Results> ordered;
  ordered.reserve(order.size());
  for (const measure::Results* results : order) ordered.push_back(*results);
  return ordered;
}

Passage explanation_of(const measure::Cause& cause, const measure::Results& results) {
  const bool same_card = std::ranges::any_of(
      results.timed(), [&](const Row* row) { return row->device.find(cause.card) != std::string::npos; });
  return {fmt::format("Explanation, found on {} with {}.", cause.card, cause.tool),
          cause.text + (same_card ? " (This is fixed text, not worked out from these measurements.)"
                                  : " (This is fixed text. These measurements are not from that card, so it "
                                    "may not hold for them.)")};
}

Section experiment_section(const measure::Results& results, const std::string& name) {
  const measure::Presentation& presentation = results.manifest.presentation;
  Section section{name,
                  presentation.title,
                  presentation.question,
                  remarks_about(results),
                  charts_of(results, name),
                  result_tables(results, name)};
  section.findings = findings_of(results);
  for (const measure::Cause& cause : presentation.causes)
    section.passages.push_back(explanation_of(cause, results));
  for (const Passage& passage : conditions_of(results)) section.passages.push_back(passage);
  section.listings = model_listings(results.manifest);
  return section;
}

}  // namespace

Document compose(const std::vector<measure::Results>& stored, std::vector<std::string>& warnings) {
  const std::vector<measure::Results> all = in_order_of_reading(stored);
  UniqueNames names;
  const Machine& machine = all.front().manifest.machine;
  const std::optional<CostModel> cost_model = fit_cost_model(all);
  Document document{
      {method_section(all, names)},
      {{"Gpu", machine.gpus.empty() ? "no GPU" : machine.gpus.front().name}, {"Cpu", machine.cpu}}};
  if (document.sections[0].tables.size() > 1)
    warnings.emplace_back("the experiments are from more than one machine or build");
  if (cost_model)
    document.macros.push_back({"CostModelError", fmt::format("{:.1f}%", 100 * cost_model->median_error())});

  for (const measure::Results& results : all) {
    const std::string name = names.take(slug(results.manifest.experiment));
    document.sections.push_back(experiment_section(results, name));
    add_macros(document, results, warnings);
    UniqueNames labels;
    for (const Row* row : results.timed()) {
      document.times.push_back({name + "/" + labels.take(slug(row->label)), shown(*row, "ns_per_round")});
    }
  }
  if (cost_model) document.sections.push_back(cost_model_section(*cost_model));
  document.sections.push_back(threats_section(all));
  document.sections.push_back(kernels_appendix(all.front().manifest));
  return document;
}

}  // namespace torus::report
