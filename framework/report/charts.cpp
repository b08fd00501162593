#include "report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace torus::report {
namespace {

constexpr std::size_t most_bars = 48;

bool spans_magnitudes(const Rows& rows, const std::string& column) {
  const auto by_value = [&](const Row* a, const Row* b) {
    return number_in(*a, column) < number_in(*b, column);
  };
  const auto [least, most] = std::minmax_element(rows.begin(), rows.end(), by_value);
  const double lowest = number_in(**least, column).value_or(0);
  return lowest > 0 && number_in(**most, column) > 30 * lowest;
}

// Whether the rows are curves over this column, one for each backend.
bool are_curves_over(const Rows& rows, const std::string& column) {
  std::set<double> places;
  std::set<std::pair<std::string, double>> points;
  for (const Row* row : rows) {
    const std::optional<double> place = number_in(*row, column);
    if (!place || !points.emplace(text_in(*row, "backend_asked"), *place).second) return false;
    places.insert(*place);
  }
  return places.size() >= 3;
}

std::vector<measure::Figure> figures_that_suit(const Rows& rows) {
  if (rows.empty()) return {};
  measure::Figure times{.log = spans_magnitudes(rows, "ns_per_round") ? "y" : ""};
  for (const auto& [column, cell] : *rows.front()) {
    const bool is_axis = column == "nodes" || column == "halo" || column.starts_with("set.");
    if (!is_axis || !are_curves_over(rows, column)) continue;
    times.kind = "lines";
    times.x = column;
    if (spans_magnitudes(rows, column)) times.log.insert(0, "x");
    break;
  }
  return {times, {.kind = "breakdown", .title = "Where a round's time goes"}};
}

bool can_show(const measure::Figure& figure, const Row& row) {
  const auto fits = [&](const std::string& column, char axis) {
    const std::optional<double> value = number_in(row, column);
    return value && (*value > 0 || figure.log.find(axis) == std::string::npos);
  };
  if (figure.kind == "breakdown") return number_in(row, "remainder_ns").has_value();
  return fits(figure.y, 'y') && (figure.kind != "lines" || fits(figure.x, 'x'));
}

}  // namespace

std::vector<Chart> charts_of(const measure::Results& results, const std::string& name) {
  const measure::Presentation& presentation = results.manifest.presentation;
  std::vector<Chart> charts;
  int number = 0;
  for (const measure::Figure& figure :
       presentation.figures.empty() ? figures_that_suit(timed_rows(results)) : presentation.figures) {
    Sketch sketch{++number == 1 ? name : fmt::format("{}--{}", name, number), figure,
                  timed_rows(results, figure.only), results.manifest.machine};
    std::erase_if(sketch.rows, [&](const Row* row) { return !can_show(figure, *row); });
    if (sketch.rows.empty()) continue;
    if (figure.title.empty()) sketch.figure.title = presentation.title;
    if (figure.kind != "lines" && sketch.rows.size() > most_bars) {
      sketch.figure.title += fmt::format(" (the first {} of {} points)", most_bars, sketch.rows.size());
      sketch.rows.resize(most_bars);
    }
    charts.push_back(figure.kind == "lines"       ? line_chart(sketch)
                     : figure.kind == "breakdown" ? breakdown_chart(sketch)
                                                  : bar_chart(sketch));
  }
  return charts;
}

}  // namespace torus::report
