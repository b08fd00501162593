#include "report/charts.hpp"

#include <fmt/format.h>

namespace torus::report {
namespace {

using measure::FigureKind;
using measure::LogAxes;

constexpr std::size_t most_bars = 48;

bool spans_magnitudes(const Rows& rows, const std::string& column) {
  const auto value_of = [&](const Row* row) { return number_in(*row, column).value_or(0); };
  const auto [least, most] = std::ranges::minmax(rows, {}, value_of);
  return value_of(least) > 0 && value_of(most) > 30 * value_of(least);
}

// Whether the rows are curves over this column, one for each backend.
bool are_curves_over(const Rows& rows, const std::string& column) {
  std::set<double> places;
  std::set<std::pair<std::string, double>> points;
  for (const Row* row : rows) {
    const std::optional<double> place = number_in(*row, column);
    if (!place || !points.emplace(row->backend_asked, *place).second) return false;
    places.insert(*place);
  }
  return places.size() >= 3;
}

std::vector<measure::Figure> figures_that_suit(const Rows& rows) {
  if (rows.empty()) return {};
  const bool log_y = spans_magnitudes(rows, "ns_per_round");
  measure::Figure times{.log = log_y ? LogAxes::y : LogAxes::none};
  std::vector<std::string> axes{"halo", "nodes"};
  for (const auto& [column, cell] : rows.front()->further) {
    if (column.starts_with("set.")) axes.push_back(column);
  }
  for (const std::string& column : axes) {
    if (!are_curves_over(rows, column)) continue;
    times.kind = FigureKind::lines;
    times.x = column;
    if (spans_magnitudes(rows, column)) times.log = log_y ? LogAxes::xy : LogAxes::x;
    break;
  }
  return {times, {.kind = FigureKind::breakdown, .title = "Where a round's time goes"}};
}

bool can_show(const measure::Figure& figure, const Row& row) {
  const auto fits = [&](const std::string& column, LogAxes axis) {
    const std::optional<double> value = number_in(row, column);
    return value && (*value > 0 || !figure.is_logarithmic(axis));
  };
  if (figure.kind == FigureKind::breakdown) return row.remainder_ns.has_value();
  return fits(figure.y, LogAxes::y) && (figure.kind != FigureKind::lines || fits(figure.x, LogAxes::x));
}

Rows rows_shown_by(const measure::Figure& figure, const measure::Results& results) {
  Rows rows = results.timed(figure.only);
  std::erase_if(rows, [&](const Row* row) { return !can_show(figure, *row); });
  return rows;
}

}  // namespace

std::vector<measure::Figure> figures_of(const measure::Results& results) {
  std::vector<measure::Figure> figures = results.manifest.presentation.figures;
  std::vector<measure::Figure> suiting = figures_that_suit(results.timed());
  if (figures.empty() || suiting.empty()) return suiting;
  // A document that includes the first figure should compile wherever anything could be measured.
  if (rows_shown_by(figures.front(), results).empty()) figures.front() = suiting.front();
  return figures;
}

std::vector<Chart> charts_of(const measure::Results& results, const std::string& name) {
  const measure::Presentation& presentation = results.manifest.presentation;
  std::vector<Chart> charts;
  int number = 0;
  for (const measure::Figure& figure : figures_of(results)) {
    ChartInput input{++number == 1 ? name : fmt::format("{}--{}", name, number), figure,
                     rows_shown_by(figure, results), results.manifest.machine, results.timed().size()};
    if (input.rows.empty()) continue;
    if (figure.title.empty()) input.figure.title = presentation.title;
    if (figure.kind != FigureKind::lines && input.rows.size() > most_bars) {
      input.figure.title += fmt::format(" (the first {} of {} points)", most_bars, input.rows.size());
      input.rows.resize(most_bars);
    }
    charts.push_back(figure.kind == FigureKind::lines       ? line_chart(input)
                     : figure.kind == FigureKind::breakdown ? breakdown_chart(input)
                                                            : bar_chart(input));
  }
  return charts;
}

}  // namespace torus::report
