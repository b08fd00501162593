#include <fmt/ranges.h>

#include <cmath>

#include "report/cost_model.hpp"

namespace torus::report {
namespace {

constexpr double chart_height_inches = 3;

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string median_percent(const std::vector<double>& errors) {
  return errors.empty() ? "–" : percent(measure::median(errors));
}

struct ExperimentErrors {
  std::string title;
  std::vector<double> held_out, unseen;
  std::size_t set_aside = 0;
};

std::vector<ExperimentErrors> errors_by_experiment(const CostModel& model) {
  std::vector<ExperimentErrors> all;
  for (const Prediction& point : model.predictions) {
    if (all.empty() || all.back().title != point.experiment) all.push_back({point.experiment});
    if (!point.why_set_aside.empty()) {
      ++all.back().set_aside;
      continue;
    }
    all.back().held_out.push_back(point.error());
    if (point.from_other_experiments > 0)
      all.back().unseen.push_back(std::abs(point.from_other_experiments / point.measured - 1));
  }
  return all;
}

Tabular errors_table(const std::vector<ExperimentErrors>& all) {
  Tabular table{
      "cost-model--errors",
      "The cost model's error on points that it was not fitted to. Unseen is the median error when the "
      "whole experiment is kept from the fit. Set aside are the points to which it does not apply.",
      {"Experiment", "Points", "Median error", "Worst", "Unseen", "Set aside"},
      {false, true, true, true, true, true}};
  for (const auto& [title, held_out, unseen, set_aside] : all) {
    table.rows.push_back(
        {title, std::to_string(held_out.size()), median_percent(held_out),
         held_out.empty() ? "–" : percent(*std::max_element(held_out.begin(), held_out.end())),
         median_percent(unseen), std::to_string(set_aside)});
  }
  return table;
}

// Those whose median of these errors is not tolerable.
std::string titles_missed(const std::vector<ExperimentErrors>& all,
                          std::vector<double> ExperimentErrors::*errors) {
  std::vector<std::string> titles;
  for (const ExperimentErrors& each : all) {
    if (!(each.*errors).empty() && measure::median(each.*errors) > tolerable_error)
      titles.push_back(each.title);
  }
  return fmt::to_string(fmt::join(titles, "; "));
}

std::vector<std::string> remarks_on_errors(const CostModel& model, const std::vector<ExperimentErrors>& all) {
  const std::string missed = titles_missed(all, &ExperimentErrors::held_out),
                    missed_unseen = titles_missed(all, &ExperimentErrors::unseen);
  const double bound = 100 * tolerable_error;
  std::vector<std::string> remarks{
      fmt::format("Points that differ in nothing count as one configuration. The {} configurations were "
                  "dealt into {} folds, and each fold was predicted by prices fitted to "
                  "the others. The median error is {}. ",
                  model.fitted, cost_model_folds, percent(model.median_error())) +
          (missed.empty()
               ? fmt::format("In each experiment it is within {:.0f}%.", bound)
               : fmt::format("It is over {:.0f}%, so that the model should not be relied on, in: {}.", bound,
                             missed)),
      "The terms themselves were chosen with measurements of an H100 and an H200 in view. Those that rise "
      "together "
      "share their cost as the fit sees best, so a single price is no measurement."};
  if (!missed_unseen.empty())
    remarks.push_back(fmt::format(
        "The model fills gaps between measurements, and has no price for what none of them used. From "
        "the other experiments alone, it misses these by over {:.0f}%: {}.",
        bound, missed_unseen));
  return remarks;
}

std::vector<std::string> remarks_on_limits(const CostModel& model) {
  std::map<std::string, std::pair<std::vector<std::string>, std::vector<double>>> by_reason;
  for (const Prediction& point : model.predictions) {
    if (point.why_set_aside.empty()) continue;
    auto& [titles, errors] = by_reason[point.why_set_aside];
    if (titles.empty() || titles.back() != point.experiment) titles.push_back(point.experiment);
    errors.push_back(point.error());
  }
  std::vector<std::string> remarks;
  for (const auto& [reason, points] : by_reason) {
    const auto& [titles, errors] = points;
    remarks.push_back(fmt::format(
        "It does not apply to {} ({}), since {}. Its median error there would be {}.",
        counted(errors.size(), "point"), fmt::join(titles, "; "), reason, median_percent(errors)));
  }
  return remarks;
}

Chart predictions_chart(const CostModel& model) {
  std::map<std::string, std::vector<std::vector<double>>> by_backend;
  std::vector<double> extent;
  for (const Prediction& point : model.predictions) {
    if (!point.why_set_aside.empty()) continue;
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
  plot.set_log_time_axis('x', extent);
  plot.set_log_time_axis('y', extent);
  plot.set("xlabel 'Measured time per round'");
  plot.set("ylabel 'Predicted time per round'");
  plot.set("key top left Left reverse samplen 1");
  return plot.finish("The cost model on the points that it was not fitted to. On the line it is exact.",
                     chart_height_inches);
}

}  // namespace

Section cost_model_section(const CostModel& model) {
  Tabular prices{
      "cost-model",
      "The cost model's prices, fitted to all points. Terms that the fit set to zero are left out.",
      {"Term", "ns each"},
      {false, true}};
  for (const auto& [term, price] : model.prices) prices.rows.push_back({term, measure::readable(price)});
  const std::vector<ExperimentErrors> errors = errors_by_experiment(model);
  std::vector<std::string> remarks = remarks_on_errors(model, errors);
  for (const std::string& remark : remarks_on_limits(model)) remarks.push_back(remark);
  return {"cost-model",
          "A cost model of the " + measure::name_of(model.processor),
          "Can the time of a round be foretold from its waits, transfers and arithmetic?",
          remarks,
          {predictions_chart(model)},
          {prices, errors_table(errors)}};
}

}  // namespace torus::report
