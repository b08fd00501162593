#include "measure/sweep/substitution.hpp"

#include <fmt/ranges.h>

#include <cctype>
#include <cmath>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "language/syntax/parser.hpp"
#include "measure/sweep/cases.hpp"

namespace torus::measure {
namespace {

// Rows that had `from` in a column now have `to`.
struct Replacement {
  std::string column, from, to;

  auto operator<=>(const Replacement&) const = default;
};
using Replacements = std::set<Replacement>;

std::int64_t divisor_up_to(std::int64_t number, double most) {
  auto divisor = static_cast<std::int64_t>(most + 1e-6);  // a root may fall just short of a whole number
  while (number % divisor != 0) --divisor;
  return divisor;
}

// As near to a square or a cube as its volume divides: 100x100 becomes 25x20x20.
Vec reshaped(std::int64_t volume, int dimensions) {
  Vec sides{1, 1, 1};
  for (int axis = dimensions - 1; axis > 0; --axis) {
    sides[axis] = divisor_up_to(volume, std::pow(static_cast<double>(volume), 1.0 / (axis + 1)));
    volume /= sides[axis];
  }
  sides.x = volume;
  if (sides.y < sides.z) std::swap(sides.y, sides.z);
  return sides;
}

std::set<int> dimensions_swept(const Sweep& sweep) {
  std::set<int> dimensions;
  for (const Axis& axis : sweep.axes) {
    if (axis.option != "size") continue;
    for (const std::string& value : axis.values) dimensions.insert(parse_size(value, "size").dimensions);
  }
  return dimensions;
}

// In other dimensions than it is written for, an equation has other neighbours, or none.
void give_dimensions(Sweep& sweep, int dimensions, Replacements& replacements) {
  const std::set<int> swept = dimensions_swept(sweep);
  if (swept.size() > 1 || swept == std::set{dimensions}) return;  // the first asks about dimensions
  for (Axis& axis : sweep.axes) {
    const bool is_tile = axis.option == "block" || axis.option == "nodes-per-thread";
    if (!is_tile && axis.option != "size") continue;
    for (std::string& value : axis.values) {
      const Size old = parse_size(value, axis.option);
      // A tile of one number is the best shape of that volume, so a ring's is written with two.
      const int written = is_tile ? std::max(dimensions, 2) : dimensions;
      if (is_tile && (old.dimensions == 1 || old.dimensions == dimensions)) continue;
      const std::string fitted = to_string(Size{reshaped(old.volume(), dimensions), written});
      replacements.insert(
          {axis.option == "nodes-per-thread" ? "nodes_per_thread" : axis.option, value, fitted});
      value = fitted;
    }
  }
}

Replacements substitute_in(std::vector<Sweep>& sweeps, const Substitution& substitution) {
  Replacements replacements;
  if (const auto& model = substitution.model) {
    const std::optional<Size> size = language::parse_model(*model).size;
    for (Sweep& sweep : sweeps) {
      if (sweep.has_own_model) continue;
      replacements.insert({"model", sweep.model.name, model->name});
      sweep.model = *model;
      if (size) give_dimensions(sweep, size->dimensions, replacements);
    }
  }
  if (substitution.precision) {
    const std::string precision = name_of(*substitution.precision);
    for (Sweep& sweep : sweeps) set_axis(sweep.axes, {"precision", "", {precision}});
    for (const std::string& other : names_of(Precision{}))
      replacements.insert({"precision", other, precision});
  }
  return replacements;
}

// A sweep with a model of its own keeps its cells, so a filter lets both pass. No row keeps its precision.
Filter following(Filter filter, const Replacements& replacements) {
  const Filter before = filter;
  for (const auto& [column, from, to] : replacements) {
    if (!before.contains(column) || std::ranges::count(before.at(column), from) == 0) continue;
    if (column == "precision") filter[column].clear();
    filter[column].push_back(to);
  }
  return filter;
}

// "Waiting, in f64" would be untrue of other rows. A model's name is too often an ordinary word.
std::string reworded(const std::string& text, const Replacements& replacements) {
  const auto is_of_word = [](unsigned char c) { return std::isalnum(c) != 0; };
  std::string result;
  for (auto first = text.begin(); first != text.end();) {
    const auto last = is_of_word(*first) ? std::find_if_not(first, text.end(), is_of_word) : first + 1;
    const std::string word(first, last);
    const auto replacement =
        std::find_if(replacements.begin(), replacements.end(),
                     [&](const Replacement& each) { return each.from == word && each.column != "model"; });
    result += replacement == replacements.end() ? word : replacement->to;
    first = last;
  }
  return result;
}

// For whatever shows some rows under some words. Those that become the same are merged.
template <class View>
void let_follow(std::vector<View>& views, std::string View::*words, const Replacements& replacements) {
  for (View view : std::exchange(views, {})) {
    view.only = following(view.only, replacements);
    view.*words = reworded(view.*words, replacements);
    add_once(views, view);
  }
}

// But for one that is about what was replaced: it would be a ratio to itself, or pass for another number.
void let_numbers_follow(std::vector<Number>& numbers, const Replacements& replacements) {
  const std::vector<Number> before = numbers;
  for (Number& number : numbers) {
    const Filter only = following(number.only, replacements), over = following(number.over, replacements);
    const bool is_taken = std::ranges::any_of(before, [&](const Number& other) {
      return other.column == number.column && other.only == only && other.over == over;
    });
    if (is_taken || (only == over && !over.empty())) continue;
    number.only = only;
    number.over = over;
  }
}

bool has_rows(const Number& number, const std::vector<BenchmarkCase>& cases) {
  const auto is_met = [&](const Filter& filter) {
    return std::ranges::any_of(
        cases, [&](const BenchmarkCase& bench) { return bench.row.ok() && may_pass(bench.row, filter); });
  };
  return is_met(number.only) && is_met(number.over);
}

// Sweeps with their own models would run, but are there only to be compared with the others.
void require_model_to_fit(std::vector<Sweep> sweeps, const ModelSource& model) {
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.has_own_model; });
  if (sweeps.empty()) reject("it asks about particular models, which its sweeps name");
  std::vector<BenchmarkCase> cases;
  try {
    cases = cases_of(points_of(sweeps), false);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    reject("{} runs at none of its points:\n{}", model.name, error.what());
  }
  const auto varies_summary = [](const Sweep& sweep) {
    return std::ranges::any_of(
        sweep.axes, [](const Axis& axis) { return axis.option == "summary" && axis.values.size() > 1; });
  };
  if (std::ranges::all_of(sweeps, varies_summary) &&
      std::ranges::all_of(cases,
                          [](const BenchmarkCase& bench) { return bench.row.summaries.value_or(0) == 0; }))
    reject("it compares ways of summarising, and no round of {} has a summary", model.name);
}

Experiment with_substitution(Experiment experiment, const Substitution& substitution,
                             std::vector<std::string>& notes) {
  // A point that was listed twice is meant to be measured twice.
  const bool has_twins = points_of(experiment.sweeps, Twins::merged).size() < experiment.points.size();
  const Replacements replacements = substitute_in(experiment.sweeps, substitution);
  if (substitution.model) require_model_to_fit(experiment.sweeps, *substitution.model);
  experiment.points = points_of(experiment.sweeps, has_twins ? Twins::kept : Twins::merged);
  const std::vector<BenchmarkCase> cases = cases_of(experiment.points, false);
  let_follow(experiment.presentation.figures, &Figure::title, replacements);
  let_follow(experiment.presentation.findings, &Finding::about, replacements);
  if (substitution.model) experiment.presentation.causes.clear();  // they were found with another model
  let_numbers_follow(experiment.presentation.numbers, replacements);

  std::vector<std::string> shapes, kept;
  for (const auto& [column, from, to] : replacements) {
    if (column != "model" && column != "precision")
      shapes.push_back(fmt::format("{} {} is {}", column, from, to));
  }
  for (const Sweep& sweep : experiment.sweeps) {
    if (substitution.model && sweep.has_own_model)
      kept.push_back(fmt::format("'{}'", sweep.name.empty() ? sweep.model.name : sweep.name));
  }
  const auto tell = [&](const std::string& text) { notes.push_back(experiment.name + ": " + text); };
  if (!shapes.empty()) tell(fmt::format("in the model's dimensions, {}", fmt::join(shapes, ", ")));
  if (!kept.empty())
    tell(fmt::format("a sweep that names its own model keeps it: {}", fmt::join(kept, ", ")));
  for (const Number& number : experiment.presentation.numbers) {
    if (!has_rows(number, cases))
      tell(fmt::format("no point gives the number '{}' now, so its macro will say \"not measured\"",
                       number.name));
  }
  return experiment;
}

}  // namespace

std::vector<Experiment> substituted(const std::vector<Experiment>& experiments,
                                    const Substitution& substitution,
                                    const std::function<void(const std::string&)>& note) {
  if (!substitution.model && !substitution.precision) return experiments;
  if (substitution.model)
    language::parse_model(*substitution.model);  // a slip in it is no experiment's fault
  std::vector<Experiment> kept;
  std::vector<std::string> notes;
  for (const Experiment& experiment : experiments) {
    try {
      kept.push_back(with_substitution(experiment, substitution, notes));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      notes.push_back(fmt::format("{} is left out, since {}", experiment.name, error.what()));
    }
  }
  if (kept.empty())
    reject("nothing is left to measure. {}\nChoose another experiment, or copy this one and edit its sweeps.",
           notes.front());
  for (const std::string& text : notes) note(text);
  return kept;
}

}  // namespace torus::measure
