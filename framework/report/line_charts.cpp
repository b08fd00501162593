#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure/printing.hpp"
#include "report/charts.hpp"
#include "report/curves.hpp"
#include "report/escape.hpp"

namespace torus::report {
namespace {

void draw_curves(Plot& plot, const std::vector<Curve>& curves) {
  std::map<std::string, int> variants;
  for (const Curve& curve : curves) {
    std::vector<std::vector<double>> lines;
    lines.reserve(curve.readings.size());
    for (const auto& [x, reading] : curve.readings)
      lines.push_back({x, reading.value, reading.low, reading.high});
    const std::string data = plot.add_data(curve.name + ": x, value, low, high", lines);
    const Look look = look_of(curve.backend, variants[curve.backend]++);
    plot.draw(fmt::format("{} with yerrorbars linecolor {} pointtype -1 notitle", data, look.colour));
    plot.draw(fmt::format("{} with linespoints {} pointtype {} title {}", data, look.of_lines(), look.marker,
                          gnuplot_string(curve.name)));
  }
}

// What the card's peak bandwidth allows, were the whole state to pass through memory in each round.
std::string draw_roofline(Plot& plot, const Sketch& sketch, std::vector<double>& heights) {
  const std::string& column = sketch.figure.y;
  std::map<double, double> bound;
  for (const Row* row : sketch.rows) {
    const double peak = gpu_of(*row, sketch.machine).memory_bytes_per_second;
    const double reached = number_in(*row, "bytes_per_second").value_or(0);
    if (peak <= 0 || reached <= 0) continue;
    const double of_peak = reached / peak, value = reading_of(*row, column).value;
    bound[number_in(*row, sketch.figure.x).value_or(0)] =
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

std::string mark_crossovers(Plot& plot, const std::vector<Curve>& curves, const Rows& rows) {
  std::string caption;
  int number = 0;
  for (const Crossover& crossover : find_crossovers(curves)) {
    // Numbers stand at two heights in turn, so that close ones stay apart.
    const double height = ++number % 2 == 1 ? 0.96 : 0.87;
    plot.set(fmt::format(
        "arrow from first {0:g},{1:g} to first {0:g}, graph {2:g} nohead dashtype 3 linecolor 'gray30'",
        crossover.x, crossover.y, height - 0.05));
    plot.set(fmt::format("label '{}' at first {:g}, graph {:g} center", number, crossover.x, height));
    caption +=
        fmt::format("{} ({}) {} overtakes {} near {}", number == 1 ? " Crossovers, interpolated:" : ";",
                    number, crossover.winner, crossover.loser, two_digits(crossover.x));
  }
  if (!have_full_intervals(rows)) {
    return fmt::format("{}{} These are too few repeats to tell where a lead changes; it needs {}.", caption,
                       number == 0 ? "" : ".", measure::fewest_for_interval);
  }
  return number == 0 ? " No lead changes by more than the intervals." : caption + ".";
}

}  // namespace

Chart line_chart(const Sketch& sketch) {
  const measure::Figure& figure = sketch.figure;
  const std::vector<Curve> curves = curves_of(sketch.rows, figure);
  std::vector<double> places, heights;
  for (const Curve& curve : curves) {
    for (const auto& [x, reading] : curve.readings) {
      places.push_back(x);
      heights.insert(heights.end(), {reading.low, reading.high});
    }
  }
  Plot plot(sketch.name);
  draw_curves(plot, curves);
  std::string caption = figure.title + "." + describe_intervals(sketch.rows, figure.y);
  if (figure.roofline) caption += draw_roofline(plot, sketch, heights);
  if (figure.crossovers && figure.y == "ns_per_round") caption += mark_crossovers(plot, curves, sketch.rows);

  plot.set("xlabel " + gnuplot_string(figure.x_label.empty() ? axis_label_of(figure.x) : figure.x_label));
  plot.set("ylabel " + gnuplot_string(axis_label_of(figure.y)));
  plot.set("key above horizontal left Left reverse samplen 2.5");
  plot.set("grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5");
  for (const auto& [axis, values] : {std::pair{'x', &places}, std::pair{'y', &heights}}) {
    if (figure.log.find(axis) != std::string::npos) {
      plot.set_log_axis(axis, *values, axis == 'x');
      continue;
    }
    const auto [least, most] = std::minmax_element(values->begin(), values->end());
    plot.set_linear_axis(axis, *least * 1.05, *most * 1.05);
  }
  return plot.finish(caption, 2.3 + 0.05 * static_cast<double>(curves.size()));
}

}  // namespace torus::report
