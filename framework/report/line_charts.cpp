#include <fmt/format.h>

#include <cmath>

#include "report/charts.hpp"

namespace torus::report {
namespace {

std::vector<Curve> curves_of(const Rows& rows, const measure::Figure& figure) {
  std::vector<Curve> curves;
  for (const Row* row : rows) {
    const std::string name = measure::fill_in(figure.series, *row, shown);
    const double x = number_in(*row, figure.x).value_or(0) * style_of(figure.x).scale;
    // A second point at the same x starts another curve, so that none is hidden.
    auto curve = std::find_if(curves.begin(), curves.end(), [&](const Curve& known) {
      return known.name == name && !known.readings.contains(x);
    });
    if (curve == curves.end()) {
      curve = curves.insert(curve, {name, row->backend_asked, row->ran_on == measure::Processor::gpu});
    }
    curve->readings[x] = plotted_value(*row, figure.y);
  }
  return curves;
}

Curve lowest_curve(const std::vector<Curve>& curves, bool on_gpu) {
  Curve lowest{on_gpu ? "the GPU" : "the CPU"};
  for (const Curve& curve : curves) {
    if (curve.on_gpu != on_gpu) continue;
    for (const auto& [x, reading] : curve.readings) {
      PlottedValue& best = lowest.readings.try_emplace(x, reading).first->second;
      if (reading.value < best.value) best = reading;
    }
  }
  return lowest;
}

bool clearly_below(const PlottedValue& one, const PlottedValue& other, std::size_t ranked) {
  return one.value < other.value && measure::difference_in_ranking(one.times, other.times, ranked).real;
}

// Where the medians of `winner` last pass below those of `loser`, up to `ahead_at`.
Crossover last_crossing(const Curve& winner, const Curve& loser, double behind_at, double ahead_at) {
  Crossover crossover{winner.name, loser.name, behind_at, ahead_at};
  double x_before = 0, ours_before = 0, lag = -1;
  for (const auto& [x, ours] : winner.readings) {
    if (x > ahead_at || !loser.readings.contains(x)) continue;
    const double lead = std::log(loser.readings.at(x).value / ours.value);
    if (lag >= 0 && lead > 0) {
      const double share = lag / (lag + lead);
      crossover.x = x_before * std::pow(x / x_before, share);
      crossover.y = ours_before * std::pow(ours.value / ours_before, share);
    }
    x_before = x;
    ours_before = ours.value;
    lag = -lead;
  }
  return crossover;
}

// Between the last place where `winner` was clearly behind and the next where it is clearly ahead.
void add_overtakings(const Curve& winner, const Curve& loser, const Curve& front, std::size_t ranked,
                     std::vector<Crossover>& found) {
  const double* behind_at = nullptr;
  for (const auto& [x, ours] : winner.readings) {
    if (!loser.readings.contains(x)) continue;
    const PlottedValue& theirs = loser.readings.at(x);
    const auto leads = [&, at = x](const PlottedValue& reading) {
      return !front.readings.contains(at) || reading.value <= front.readings.at(at).value;
    };
    if (clearly_below(theirs, ours, ranked)) behind_at = leads(theirs) ? &x : nullptr;
    if (!clearly_below(ours, theirs, ranked) || behind_at == nullptr) continue;
    const Crossover crossover = last_crossing(winner, loser, *behind_at, x);
    if (leads(ours) && std::isfinite(crossover.x) && std::isfinite(crossover.y)) found.push_back(crossover);
    behind_at = nullptr;
  }
}

void draw_curves(Plot& plot, const std::vector<Curve>& curves) {
  std::map<std::string, int> variants;
  for (const Curve& curve : curves) {
    std::vector<std::vector<double>> lines;
    lines.reserve(curve.readings.size());
    for (const auto& [x, reading] : curve.readings)
      lines.push_back({x, reading.value, reading.low, reading.high});
    const std::string data = plot.add_data(curve.name + ": x, value, low, high", lines);
    const SeriesStyle style = series_style(curve.backend, variants[curve.backend]++);
    plot.draw(fmt::format("{} with yerrorbars linecolor {} pointtype -1 notitle", data, style.colour));
    plot.draw(fmt::format("{} with linespoints {} pointtype {} title {}", data, style.of_lines(),
                          style.marker, gnuplot_string(curve.name)));
  }
}

// What the card's peak bandwidth allows, were the whole state to pass through memory in each round.
std::string draw_roofline(Plot& plot, const ChartInput& input, std::vector<double>& heights) {
  const std::string& column = input.figure.y;
  std::map<double, double> bound;
  for (const Row* row : input.rows) {
    const double peak = gpu_of(*row, input.machine).memory_bytes_per_second;
    const double reached = row->bytes_per_second.value_or(0);
    if (peak <= 0 || reached <= 0) continue;
    const double of_peak = reached / peak, value = plotted_value(*row, column).value;
    bound[number_in(*row, input.figure.x).value_or(0)] =
        column == "ns_per_round" ? value * of_peak : value / of_peak;
  }
  if (bound.size() < 2 || (column != "ns_per_round" && !column.ends_with("_per_second"))) return "";
  std::vector<std::vector<double>> lines;
  lines.reserve(bound.size());
  for (const auto& [x, y] : bound) lines.push_back({x, y});
  heights.push_back(lines.back()[1]);
  plot.draw(plot.add_data("memory roofline: x, value", lines) +
            " with lines linecolor 'black' dashtype 2 title 'roofline'");
  return " The roofline is the GPU's peak bandwidth applied to the state that a round reads and writes; "
         "state that "
         "stays in registers or caches can beat it.";
}

std::string two_digits(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return measure::readable(std::round(value / unit) * unit);
}

std::string mark_crossovers(Plot& plot, const std::vector<Curve>& curves, const ChartInput& input) {
  std::string caption;
  int number = 0;
  for (const Crossover& crossover : find_crossovers(curves, input.ranked)) {
    // Numbers stand at two heights in turn, so that close ones stay apart.
    const double height = ++number % 2 == 1 ? 0.96 : 0.87;
    plot.set(fmt::format(
        "arrow from first {0:g},{1:g} to first {0:g}, graph {2:g} nohead dashtype 3 linecolor 'gray30'",
        crossover.x, crossover.y, height - 0.05));
    plot.set(fmt::format("label '{}' at first {:g}, graph {:g} center", number, crossover.x, height));
    caption += fmt::format("{} ({}) {} overtakes {} between {} and {}, and their medians cross near {}",
                           number == 1 ? " Changes of lead:" : ";", number, crossover.winner, crossover.loser,
                           shown(crossover.behind_at), shown(crossover.ahead_at), two_digits(crossover.x));
  }
  if (std::ranges::any_of(input.rows, [](const Row* row) { return row->repeats_needed.has_value(); })) {
    return fmt::format("{}{} These are too few repeats to tell where a lead changes; it needs {}.", caption,
                       number == 0 ? "" : ".", measure::repeats_to_rank(input.ranked));
  }
  return number == 0 ? " No change of lead could be shown." : caption + ".";
}

void set_curve_axis(Plot& plot, char axis, const measure::Figure& figure, const std::vector<double>& values) {
  const std::string& column = axis == 'x' ? figure.x : figure.y;
  std::string label = axis == 'x' && !figure.x_label.empty() ? figure.x_label : style_of(column).axis_label;
  if (!figure.is_logarithmic(axis == 'x' ? measure::LogAxes::x : measure::LogAxes::y)) {
    const auto [least, most] = std::ranges::minmax(values);
    const TimeUnit unit = is_round_time(column) ? unit_for(most) : TimeUnit{};
    plot.set_linear_axis(axis, least * 1.05, most * 1.05, unit.ns);
    if (!unit.name.empty()) label += " (" + unit.name + ")";
  } else if (is_round_time(column)) {
    plot.set_log_time_axis(axis, values);
  } else {
    plot.set_log_axis(axis, values, axis == 'x');
  }
  plot.set(fmt::format("{}label {}", axis, gnuplot_string(label)));
}

}  // namespace

std::vector<Crossover> find_crossovers(const std::vector<Curve>& curves, std::size_t ranked) {
  std::vector<Crossover> found;
  const Curve gpu = lowest_curve(curves, true), cpu = lowest_curve(curves, false);
  add_overtakings(gpu, cpu, {}, ranked, found);
  add_overtakings(cpu, gpu, {}, ranked, found);
  for (const Curve& winner : curves) {
    for (const Curve& loser : curves) {
      if (winner.on_gpu && loser.on_gpu) add_overtakings(winner, loser, gpu, ranked, found);
    }
  }
  std::ranges::stable_sort(found, {}, &Crossover::x);
  return found;
}

Chart line_chart(const ChartInput& input) {
  const measure::Figure& figure = input.figure;
  const std::vector<Curve> curves = curves_of(input.rows, figure);
  std::vector<double> places, heights;
  for (const Curve& curve : curves) {
    for (const auto& [x, reading] : curve.readings) {
      places.push_back(x);
      heights.insert(heights.end(), {reading.low, reading.high});
    }
  }
  Plot plot(input.name);
  draw_curves(plot, curves);
  std::string caption = figure.title + "." + describe_intervals(input.rows, figure.y);
  if (figure.roofline) caption += draw_roofline(plot, input, heights);
  if (figure.crossovers && figure.y == "ns_per_round") caption += mark_crossovers(plot, curves, input);

  set_curve_axis(plot, 'x', figure, places);
  set_curve_axis(plot, 'y', figure, heights);
  plot.set("key above horizontal left Left reverse samplen 2.5");
  plot.set("grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5");
  return plot.finish(caption, 2.3 + 0.05 * static_cast<double>(curves.size()));
}

}  // namespace torus::report
