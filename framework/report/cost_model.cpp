#include "report/cost_model.hpp"

#include <cmath>
#include <numeric>
#include <random>

namespace torus::report {
namespace {

constexpr std::size_t fewest_configurations = 12;
constexpr double rounding_dust_ns = 1e-9;  // a price below this is zero
constexpr unsigned dealing_seed = 1;       // any, so long as each report deals alike

// The rows of one, in however many experiments, are fitted once and held out together.
struct Configuration {
  std::vector<double> counts;
  double time = 0;
  std::size_t fold = 0;
  std::set<const measure::Results*> holders;
};

struct CostPoint {
  Prediction outcome;
  std::vector<double> counts;
  const measure::Results* holder = nullptr;
  std::optional<std::size_t> configuration;  // none if it is set aside
};

struct Evidence {
  std::vector<std::string> terms;
  std::vector<CostPoint> points;
  std::vector<Configuration> configurations;
};

// All that is known of a row before it is compiled.
std::string description_of(const Row& row, const measure::Manifest& manifest) {
  const ModelSource* model = manifest.model_of(row);
  return (model == nullptr ? row.model : model->text) +
         measure::fill_in(
             "|{size}|{copies}|{precision}|{backend}|{sync}|{summary}|{cache}|{block}|{nodes_per_thread}"
             "|{halo}|{threads}|{style}|{operations}|{slow_operations}|{summaries}|{links_shuffle}"
             "|{links_shared}|{links_global}|{hop_steps}",
             row);
}

// The descriptions whose rows lie so far apart that no one time is tolerably near to all.
std::set<std::string> ambiguous_among(const Rows& rows, const measure::Manifest& manifest) {
  std::map<std::string, std::set<double>> times;
  for (const Row* row : rows) times[description_of(*row, manifest)].insert(*row->ns_per_round);
  std::set<std::string> ambiguous;
  for (const auto& [description, each] : times) {
    if (*each.rbegin() * (1 - tolerable_error) > *each.begin() * (1 + tolerable_error))
      ambiguous.insert(description);
  }
  return ambiguous;
}

Evidence evidence_in(const std::vector<measure::Results>& all, measure::Processor processor) {
  Evidence evidence;
  std::map<std::pair<std::string, std::vector<double>>, std::size_t> places;
  for (const measure::Results& results : all) {
    const Machine& machine = results.manifest.machine;
    if (measure::identity_of(machine) != measure::identity_of(all.front().manifest.machine)) continue;
    Rows rows = results.timed();
    std::erase_if(rows, [&](const Row* row) { return row->ran_on != processor || !(row->ns_per_round > 0); });
    const std::set<std::string> ambiguous = ambiguous_among(rows, results.manifest);
    for (const Row* row : rows) {
      CostPoint& point = evidence.points.emplace_back(
          CostPoint{.outcome = {results.manifest.presentation.title, row->backend, *row->ns_per_round},
                    .holder = &results});
      const std::vector<CostTerm> terms = cost_terms_of(*row, results.manifest);
      if (evidence.terms.empty()) evidence.terms = names_in(terms);
      for (const CostTerm& term : terms) point.counts.push_back(term.count);

      const std::string description = description_of(*row, results.manifest);
      std::string& why = point.outcome.why_set_aside = why_uncounted(*row);
      if (why.empty() && ambiguous.contains(description))
        why =
            "equal counts took unequal times, as when the data decides which branch is taken or which bin is "
            "hit";
      if (!why.empty()) continue;
      const auto [place, is_new] = places.try_emplace({description, point.counts}, places.size());
      if (is_new) evidence.configurations.push_back({point.counts, point.outcome.measured});
      evidence.configurations[place->second].holders.insert(&results);
      point.configuration = place->second;
    }
  }
  return evidence;
}

// Neighbours go to different folds, in an order of chance, so that no axis of a sweep falls into one. The
// standard leaves std::shuffle's order open.
void deal_into_folds(std::vector<Configuration>& configurations) {
  std::mt19937 chance(dealing_seed);
  std::vector<std::size_t> open;
  for (Configuration& configuration : configurations) {
    if (open.empty()) {
      open.resize(cost_model_folds);
      std::iota(open.begin(), open.end(), 0);
    }
    std::swap(open[chance() % open.size()], open.back());
    configuration.fold = open.back();
    open.pop_back();
  }
}

// Empty if fewer than `fewest` are left.
std::vector<double> prices_without(const std::vector<Configuration>& configurations, const auto& is_held_out,
                                   std::size_t fewest = 1) {
  Matrix counts;
  std::vector<double> times;
  for (const Configuration& configuration : configurations) {
    if (is_held_out(configuration)) continue;
    counts.push_back(configuration.counts);
    times.push_back(configuration.time);
  }
  return times.size() < fewest ? std::vector<double>{} : fit_nonnegative(counts, times);
}

CostModel cross_validated(Evidence evidence, measure::Processor processor) {
  std::vector<Configuration>& configurations = evidence.configurations;
  deal_into_folds(configurations);
  const std::vector<double> prices =
      prices_without(configurations, [](const Configuration&) { return false; });
  Matrix by_fold(cost_model_folds);
  for (std::size_t fold = 0; fold < cost_model_folds; ++fold)
    by_fold[fold] =
        prices_without(configurations, [&](const Configuration& each) { return each.fold == fold; });
  std::map<const measure::Results*, std::vector<double>> by_experiment;

  CostModel model{.processor = processor, .fitted = configurations.size()};
  for (std::size_t i = 0; i < prices.size(); ++i) {
    if (prices[i] > rounding_dust_ns) model.prices.emplace_back(evidence.terms[i], prices[i]);
  }
  for (const CostPoint& point : evidence.points) {
    const auto time_at = [&](const std::vector<double>& its_prices) {
      return std::inner_product(its_prices.begin(), its_prices.end(), point.counts.begin(), 0.0);
    };
    Prediction& prediction = model.predictions.emplace_back(point.outcome);
    prediction.predicted =
        time_at(point.configuration ? by_fold[configurations[*point.configuration].fold] : prices);
    if (!point.configuration) continue;
    if (!by_experiment.contains(point.holder))
      by_experiment[point.holder] = prices_without(
          configurations, [&](const Configuration& each) { return each.holders.contains(point.holder); },
          fewest_configurations);
    prediction.from_other_experiments = time_at(by_experiment[point.holder]);
  }
  return model;
}

}  // namespace

double Prediction::error() const { return std::abs(predicted - measured) / measured; }

double CostModel::median_error() const {
  std::vector<double> errors;
  for (const Prediction& prediction : predictions) {
    if (prediction.why_set_aside.empty()) errors.push_back(prediction.error());
  }
  return measure::median(errors);
}

std::optional<CostModel> fit_cost_model(const std::vector<measure::Results>& all) {
  for (const auto processor : {measure::Processor::gpu, measure::Processor::cpu}) {
    Evidence evidence = evidence_in(all, processor);
    if (evidence.configurations.size() >= fewest_configurations)
      return cross_validated(std::move(evidence), processor);
  }
  return std::nullopt;
}

}  // namespace torus::report
