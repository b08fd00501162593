#include <fmt/ranges.h>

#include <cmath>

#include "report/charts.hpp"
#include "report/cost_model.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::report;

namespace {

Curve curve_through(const std::string& name, const std::map<double, double>& points, double doubt = 0.01) {
  Curve curve{name, name, name != "cpu"};
  for (const auto& [x, y] : points) {
    PlottedValue& reading = curve.readings[x] = {y, y * (1 - doubt), y * (1 + doubt)};
    for (int repeat = 0; repeat < 8; ++repeat)
      reading.times.push_back(std::lerp(reading.low, reading.high, repeat / 7.0));
  }
  return curve;
}

// Made-up points, whose times are 900 a barrier or 4000 a launch, and 3 an operation.
measure::Results priced_points(double (*disturbance)(int)) {
  measure::Results results;
  for (int i = 0; i < 40; ++i) {
    const int exchanges = 1 + i % 3, operations = 10 + 37 * i;
    const bool grid = i % 5 < 3;
    const double time = ((grid ? 900 : 4000) * exchanges + 3 * operations) * disturbance(i);
    Row& row = results.points.emplace_back(Row{.backend = "global", .ran_on = measure::Processor::gpu});
    row.precision = Precision::f64;
    row.sync = grid ? "grid" : "launch";
    row.exchanges = exchanges;
    row.operations = operations;
    row.ns_per_round = time;
  }
  return results;
}

}  // namespace

TEST_CASE("the fit finds known weights, and none below zero") {
  const std::vector<double> exact = fit_nonnegative({{1, 1}, {1, 10}, {1, 1000}}, {52, 70, 2050});
  CHECK(exact[0] == Approx(50));
  CHECK(exact[1] == Approx(2));
  CHECK(fit_nonnegative({{1, 1}, {1, 2}, {1, 3}}, {30, 20, 10})[1] == 0);
}

TEST_CASE("the cost model recovers the prices, and is judged on points that it has not seen") {
  const auto model = fit_cost_model({priced_points([](int i) { return i == 6 || i == 7 ? 5.0 : 1.0; })});
  REQUIRE(model);
  CHECK(model->fitted == 40);
  CHECK(model->predictions.at(6).error() > 0.7);
  CHECK(model->median_error() < 0.01);
  const std::map<std::string, double> prices(model->prices.begin(), model->prices.end());
  CHECK(prices.at("Wait (grid sync)") == Approx(900).epsilon(0.03));
  CHECK(prices.at("Wait (launch sync)") == Approx(4000).epsilon(0.03));

  CHECK(fit_cost_model({priced_points([](int i) { return std::exp(std::sin(i * i)); })})->median_error() >
        0.2);
}

TEST_CASE("no point is predicted by a price that only it, or its like elsewhere, could have set") {
  measure::Results results = priced_points([](int) { return 1.0; });
  results.points.back().sync = "graph";
  const auto model = fit_cost_model({results, results});
  CHECK(model->predictions.back().error() > 0.4);
  CHECK(std::map<std::string, double>(model->prices.begin(), model->prices.end())
            .contains("Wait (graph sync)"));
}

TEST_CASE("the cost model says where it fails, and where it does not apply") {
  measure::Results priced = priced_points([](int) { return 1.0; }), branching;
  priced.manifest.presentation.title = "Priced";
  branching.manifest.presentation.title = "Branching";
  for (const double time : {1000, 3000})
    branching.points.emplace_back(priced.points.front()).ns_per_round = time;
  const auto remarks_on = [](const std::vector<measure::Results>& all) {
    return fmt::to_string(fmt::join(cost_model_section(*fit_cost_model(all)).remarks, "\n"));
  };
  CHECK_THAT(remarks_on({priced, branching}),
             has_text("each experiment it is within 15%") && has_text("not apply to 2 points (Branching)"));
  measure::Results noisy = priced_points([](int i) { return std::exp(std::sin(i * i)); });
  noisy.manifest.presentation.title = "Noisy";
  CHECK_THAT(remarks_on({noisy}), has_text("relied on, in: Noisy."));
}

TEST_CASE("a read by at has a price, where only the model's text tells it from a neighbour's") {
  measure::Results results = priced_points([](int) { return 1.0; });
  results.manifest.models = {{"equation", "start X = at(id, 0, 0); A = east(A)"},
                             {"equation", "A = at(A, y, x)"}};
  results.manifest.sweeps_of_models = {{"near"}, {"far"}};
  for (Row& row : results.points) row.model = "equation", row.sweep = "near";
  for (Row far : std::vector(results.points)) {
    far.sweep = "far";
    far.ns_per_round = *far.ns_per_round + 5000;
    results.points.push_back(far);
  }
  const auto model = fit_cost_model({results});
  CHECK(model->fitted == 80);
  CHECK(model->median_error() < 0.01);
}

TEST_CASE("a configuration in two experiments counts once, and a few points give no model") {
  measure::Results results = priced_points([](int) { return 1.0; });
  CHECK(fit_cost_model({results, results})->fitted == 40);
  results.points.resize(8);
  CHECK_FALSE(fit_cost_model({results}));
}

TEST_CASE("crossovers lie where the lead really changes") {
  const Curve cpu = curve_through("cpu", {{10, 100}, {1000, 10000}, {1e5, 1e6}});
  const Curve shuffle = curve_through("shuffle", {{10, 1000}, {1000, 1000}, {1e5, 4000}});
  const std::map<double, double> shared{{10, 2000}, {1000, 2000}, {1e5, 2000}};

  const std::vector<Crossover> found = find_crossovers({cpu, shuffle, curve_through("shared", shared)}, 9);
  REQUIRE(found.size() == 2);
  CHECK(found[0].winner == "the GPU");
  CHECK(found[0].x == Approx(100));
  CHECK(found[1].winner == "shared");
  CHECK(found[1].x == Approx(1e4));

  // A point where neither leads still tells where the medians cross.
  const Curve late = curve_through("cpu", {{10, 100}, {1000, 1000}, {1e5, 1e6}});
  const Crossover tied = find_crossovers({late, shuffle}, 6).at(0);
  CHECK(tied.x == Approx(1000));
  CHECK(tied.behind_at == 10);
  CHECK(tied.ahead_at == 1e5);

  CHECK(find_crossovers({shuffle, curve_through("shared", shared, 0.6)}, 6).empty());
  CHECK(find_crossovers({cpu, shuffle}, 1000).empty());  // eight repeats cannot rank so many
  CHECK(find_crossovers({curve_through("shuffle", {{10, 100}, {20, 101}}, 0),
                         curve_through("shared", {{10, 101}, {20, 100}}, 0)},
                        4)
            .empty());
}
