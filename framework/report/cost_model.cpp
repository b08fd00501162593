#include "report/cost_model.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <random>

namespace torus::report {
namespace {

constexpr std::size_t fewest_points = 12;  // for a model: half to fit, half to judge it
constexpr double rounding_dust_ns = 1e-9;  // a price below this is zero
constexpr unsigned coin_seed = 1;          // any, so long as each report holds out the same points
constexpr double huber_threshold = 0.03;   // the relative error from which the loss is linear
constexpr int reweightings = 40,
              descents = 500;  // rounds of Huber's weights, and sweeps over the terms in each
constexpr double chart_height_inches = 3;

// Coordinate descent on the normal equations, for rows that should each sum to 1.
void descend(const Matrix& rows, const std::vector<double>& importance, std::vector<double>& weights) {
  const std::size_t count = weights.size();
  Matrix gram(count, std::vector<double>(count));
  std::vector<double> pull(count);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t i = 0; i < count; ++i) {
      pull[i] += importance[row] * rows[row][i];
      for (std::size_t j = 0; j < count; ++j) gram[i][j] += importance[row] * rows[row][i] * rows[row][j];
    }
  }
  for (int descent = 0; descent < descents; ++descent) {
    for (std::size_t i = 0; i < count; ++i) {
      if (gram[i][i] == 0) continue;
      const double reached = std::inner_product(weights.begin(), weights.end(), gram[i].begin(), 0.0);
      weights[i] = std::max(0.0, weights[i] + (pull[i] - reached) / gram[i][i]);
    }
  }
}

struct CostPoint {
  Prediction outcome;
  std::vector<CostTerm> terms;

  std::vector<double> counts() const {
    std::vector<double> counts(terms.size());
    std::ranges::transform(terms, counts.begin(), &CostTerm::count);
    return counts;
  }
};

// A configuration counts once, however many experiments hold it: else it could be fitted and held out both.
std::vector<CostPoint> distinct_points(const std::vector<measure::Results>& all,
                                       measure::Processor processor) {
  std::vector<CostPoint> points;
  std::set<std::pair<std::string, std::vector<double>>> seen;
  for (const measure::Results& results : all) {
    const Machine& machine = results.manifest.machine;
    if (measure::identity_of(machine) != measure::identity_of(all.front().manifest.machine)) continue;
    for (const Row* row : results.timed()) {
      if (row->ran_on != processor) continue;
      CostPoint point{{results.manifest.presentation.title, row->backend, *row->ns_per_round},
                      cost_terms_of(*row, machine)};
      const std::string name = measure::fill_in("{model} {backend} {block} {size}", *row);
      if (point.outcome.measured > 0 && seen.emplace(name, point.counts()).second)
        points.push_back(std::move(point));
    }
  }
  return points;
}

CostModel fit_on_half(const std::vector<CostPoint>& points, measure::Processor processor) {
  // Of each two neighbours one is fitted. A coin says which, so that no axis of a sweep falls to one side.
  std::mt19937 coin(coin_seed);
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

  CostModel model{.processor = processor, .fitted = times.size()};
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

Tabular errors_by_experiment(const CostModel& model) {
  Tabular table{"cost-model--errors",
                "The cost model's error on the points that it was not fitted to.",
                {"Experiment", "Points", "Median error", "Worst"},
                {false, true, true, true}};
  const auto& points = model.held_out;
  for (auto first = points.begin(); first != points.end();) {
    const std::string& experiment = first->experiment;
    std::vector<double> errors;
    for (; first != points.end() && first->experiment == experiment; ++first)
      errors.push_back(first->error());
    table.rows.push_back({experiment, std::to_string(errors.size()), percent(measure::median(errors)),
                          percent(*std::max_element(errors.begin(), errors.end()))});
  }
  return table;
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
                          series_style(backend).of_points(), gnuplot_string(backend)));
  }
  plot.set_log_axis('x', extent);
  plot.set_log_axis('y', extent);
  plot.set("xlabel 'Measured (ns per round)'");
  plot.set("ylabel 'Predicted (ns per round)'");
  plot.set("key top left Left reverse samplen 1");
  return plot.finish("The cost model on the points that it was not fitted to. On the line it is exact.",
                     chart_height_inches);
}

}  // namespace

std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets) {
  Matrix relative = terms;
  for (std::size_t row = 0; row < terms.size(); ++row) {
    for (double& term : relative[row]) term /= targets[row];
  }
  std::vector<double> weights(terms.front().size()), importance(terms.size(), 1.0);
  for (int pass = 0; pass < reweightings; ++pass) {
    descend(relative, importance, weights);
    for (std::size_t row = 0; row < terms.size(); ++row) {
      const double error = std::inner_product(weights.begin(), weights.end(), relative[row].begin(), -1.0);
      importance[row] = 1 / std::max(std::abs(error), huber_threshold);
    }
  }
  return weights;
}

double Prediction::error() const { return std::abs(predicted - measured) / measured; }

double CostModel::median_error() const {
  std::vector<double> errors(held_out.size());
  std::ranges::transform(held_out, errors.begin(), &Prediction::error);
  return measure::median(errors);
}

std::optional<CostModel> fit_cost_model(const std::vector<measure::Results>& all) {
  for (const auto processor : {measure::Processor::gpu, measure::Processor::cpu}) {
    const std::vector<CostPoint> points = distinct_points(all, processor);
    if (points.size() >= fewest_points) return fit_on_half(points, processor);
  }
  return std::nullopt;
}

Section cost_model_section(const CostModel& model) {
  Tabular prices{"cost-model",
                 "The cost model's prices. Terms that the fit set to zero are left out.",
                 {"Term", "ns each"},
                 {false, true}};
  for (const auto& [term, price] : model.prices) prices.rows.push_back({term, measure::readable(price)});
  return {"cost-model",
          "A cost model of the " + measure::name_of(model.processor),
          "Can the time of a round be foretold from its waits, transfers and arithmetic?",
          {fmt::format(
              "The prices were fitted to {} points. On the other {} the median error is {}. Terms that rise "
              "together share their cost as the fit sees best, so a single price is no measurement.",
              model.fitted, model.held_out.size(), percent(model.median_error()))},
          {predictions_chart(model)},
          {prices, errors_by_experiment(model)}};
}

}  // namespace torus::report
