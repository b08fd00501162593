#include "report/curves.hpp"

#include <algorithm>
#include <cmath>

namespace torus::report {
namespace {

Curve lowest_curve(const std::vector<Curve>& curves, bool on_gpu) {
  Curve lowest{on_gpu ? "the GPU" : "the CPU"};
  for (const Curve& curve : curves) {
    if (curve.on_gpu != on_gpu) continue;
    for (const auto& [x, reading] : curve.readings) {
      Reading& best = lowest.readings.try_emplace(x, reading).first->second;
      if (reading.value < best.value) best = reading;
    }
  }
  return lowest;
}

bool clearly_below(const Reading& one, const Reading& other) {
  return one.high < other.low && other.value > one.value * (1 + measure::smallest_real_gap);
}

// Between the last place where `winner` was clearly behind and the next where it is clearly ahead.
void add_overtakings(const Curve& winner, const Curve& loser, const Curve& front,
                     std::vector<Crossover>& found) {
  const double* behind_at = nullptr;
  for (const auto& [x, ours] : winner.readings) {
    if (!loser.readings.contains(x)) continue;
    const Reading& theirs = loser.readings.at(x);
    const auto leads = [&, at = x](const Reading& reading) {
      return !front.readings.contains(at) || reading.value <= front.readings.at(at).value;
    };
    if (clearly_below(theirs, ours)) behind_at = leads(theirs) ? &x : nullptr;
    if (!clearly_below(ours, theirs) || behind_at == nullptr) continue;
    const double before = winner.readings.at(*behind_at).value;
    const double lag = std::log(before / loser.readings.at(*behind_at).value),
                 lead = std::log(theirs.value / ours.value);
    const double share = lag / (lag + lead);
    const Crossover crossover{winner.name, loser.name, *behind_at * std::pow(x / *behind_at, share),
                              before * std::pow(ours.value / before, share)};
    if (leads(ours) && std::isfinite(crossover.x) && std::isfinite(crossover.y)) found.push_back(crossover);
    behind_at = nullptr;
  }
}

}  // namespace

std::vector<Curve> curves_of(const Rows& rows, const measure::Figure& figure) {
  std::vector<Curve> curves;
  for (const Row* row : rows) {
    const std::string name = measure::fill_in(figure.series, *row);
    const double x = number_in(*row, figure.x).value_or(0) * scale_of(figure.x);
    // A second point at the same x starts another curve, so that none is hidden.
    auto curve = std::find_if(curves.begin(), curves.end(), [&](const Curve& known) {
      return known.name == name && !known.readings.contains(x);
    });
    if (curve == curves.end()) {
      curve = curves.insert(curve, {name, text_in(*row, "backend_asked"), text_in(*row, "ran_on") == "GPU"});
    }
    curve->readings[x] = reading_of(*row, figure.y);
  }
  return curves;
}

std::vector<Crossover> find_crossovers(const std::vector<Curve>& curves) {
  std::vector<Crossover> found;
  const Curve gpu = lowest_curve(curves, true), cpu = lowest_curve(curves, false);
  add_overtakings(gpu, cpu, {}, found);
  add_overtakings(cpu, gpu, {}, found);
  for (const Curve& winner : curves) {
    for (const Curve& loser : curves) {
      if (winner.on_gpu && loser.on_gpu) add_overtakings(winner, loser, gpu, found);
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Crossover& a, const Crossover& b) { return a.x < b.x; });
  return found;
}

}  // namespace torus::report
