#include "report/cost_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "measure/printing.hpp"
#include "report/cost_terms.hpp"
#include "report/escape.hpp"
#include "report/least_squares.hpp"
#include "report/plotting.hpp"

namespace torus::report {
namespace {

constexpr std::size_t fewest_points = 12;
constexpr double rounding_dust_ns = 1e-9;

struct CostPoint {
  Prediction outcome;
  std::vector<CostTerm> terms;

  std::vector<double> counts() const {
    std::vector<double> counts(terms.size());
    std::transform(terms.begin(), terms.end(), counts.begin(),
                   [](const CostTerm& term) { return term.count; });
    return counts;
  }
};

// A configuration counts once, however many experiments hold it: else it could be fitted and held out both.
std::vector<CostPoint> distinct_points(const std::vector<measure::Results>& all, const std::string& ran_on) {
  std::vector<CostPoint> points;
  std::set<std::pair<std::string, std::vector<double>>> seen;
  for (const measure::Results& results : all) {
    const Machine& machine = results.manifest.machine;
    if (measure::identity_of(machine) != measure::identity_of(all.front().manifest.machine)) continue;
    for (const Row* row : timed_rows(results, {{"ran_on", {ran_on}}})) {
      CostPoint point{{results.manifest.presentation.title, text_in(*row, "backend"),
                       number_in(*row, "ns_per_round").value_or(0)},
                      cost_terms_of(*row, machine)};
      const std::string name = measure::fill_in("{model} {backend} {block} {size}", *row);
      if (point.outcome.measured > 0 && seen.emplace(name, point.counts()).second)
        points.push_back(std::move(point));
    }
  }
  return points;
}

CostModel fit_on_half(const std::vector<CostPoint>& points, bool of_gpu) {
  // Of each two neighbours one is fitted. A coin says which, so that no axis of a sweep falls to one side.
  std::mt19937 coin(1);
  std::vector<const CostPoint*> held_out;
  Matrix counts;
  std::vector<double> times;
  for (std::size_t i = 0, chosen = 0; i < points.size(); ++i) {
    if (i % 2 == 0) chosen = i + coin() % 2;
    if (i != chosen) {
      held_out.push_back(&points[i]);
      continue;
    }
    counts.push_back(points[i].counts());
    times.push_back(points[i].outcome.measured);
  }
  const std::vector<double> prices = fit_nonnegative(counts, times);

  CostModel model{.of_gpu = of_gpu, .fitted = times.size()};
  for (std::size_t i = 0; i < prices.size(); ++i) {
    if (prices[i] > rounding_dust_ns) model.prices.emplace_back(points.front().terms[i].name, prices[i]);
  }
  for (const CostPoint* point : held_out) {
    const std::vector<double> its_counts = point->counts();
    model.held_out.emplace_back(point->outcome).predicted =
        std::inner_product(prices.begin(), prices.end(), its_counts.begin(), 0.0);
  }
  return model;
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

Sheet errors_by_experiment(const CostModel& model) {
  Sheet sheet{"cost-model--errors",
              "The cost model's error on the points that it was not fitted to.",
              {"Experiment", "Points", "Median error", "Worst"},
              {false, true, true, true}};
  const auto& points = model.held_out;
  for (auto first = points.begin(); first != points.end();) {
    const std::string& experiment = first->experiment;
    std::vector<double> errors;
    for (; first != points.end() && first->experiment == experiment; ++first)
      errors.push_back(first->error());
    sheet.rows.push_back({experiment, std::to_string(errors.size()), percent(measure::median(errors)),
                          percent(*std::max_element(errors.begin(), errors.end()))});
  }
  return sheet;
}

Chart predictions_chart(const CostModel& model) {
  std::map<std::string, std::vector<std::vector<double>>> by_backend;
  std::vector<double> extent;
  for (const Prediction& point : model.held_out) {
    by_backend[point.backend].push_back({point.measured, point.predicted});
    extent.push_back(point.measured);
    if (point.predicted > 0) extent.push_back(point.predicted);
  }
  Plot plot("cost-model");
  plot.draw("x with lines linecolor 'gray50' notitle");
  for (const auto& [backend, lines] : by_backend) {
    plot.draw(fmt::format("{} with points {} title {}",
                          plot.add_data(backend + ": measured, predicted", lines),
                          look_of(backend).of_points(), gnuplot_string(backend)));
  }
  plot.set_log_axis('x', extent);
  plot.set_log_axis('y', extent);
  plot.set("xlabel 'Measured (ns per round)'");
  plot.set("ylabel 'Predicted (ns per round)'");
  plot.set("key top left Left reverse samplen 1");
  return plot.finish("The cost model on the points that it was not fitted to. On the line it is exact.", 3);
}

}  // namespace

double Prediction::error() const { return std::abs(predicted - measured) / measured; }

double CostModel::median_error() const {
  std::vector<double> errors(held_out.size());
  std::transform(held_out.begin(), held_out.end(), errors.begin(),
                 [](const Prediction& point) { return point.error(); });
  return measure::median(errors);
}

std::optional<CostModel> fit_cost_model(const std::vector<measure::Results>& all) {
  for (const bool of_gpu : {true, false}) {
    const std::vector<CostPoint> points = distinct_points(all, of_gpu ? "GPU" : "CPU");
    if (points.size() >= fewest_points) return fit_on_half(points, of_gpu);
  }
  return std::nullopt;
}

Section cost_model_section(const CostModel& model) {
  Sheet prices{"cost-model",
               "The cost model's prices. Terms that the fit set to zero are left out.",
               {"Term", "ns each"},
               {false, true}};
  for (const auto& [term, price] : model.prices) prices.rows.push_back({term, measure::readable(price)});
  return {"cost-model",
          fmt::format("A cost model of the {}", model.of_gpu ? "GPU" : "CPU"),
          "Can the time of a round be foretold from its waits, transfers and arithmetic?",
          {fmt::format(
              "The prices were fitted to {} points. On the other {} the median error is {}. Terms that rise "
              "together share their cost as the fit sees best, so a single price is no measurement.",
              model.fitted, model.held_out.size(), percent(model.median_error()))},
          {predictions_chart(model)},
          {prices, errors_by_experiment(model)}};
}

}  // namespace torus::report
