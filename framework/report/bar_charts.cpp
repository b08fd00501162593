// Bars lie on their side, each with its name beside it, so that they need neither a key nor colour.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/charts.hpp"

#include "core/text.hpp"

namespace torus::report {
namespace {

constexpr double inches_per_bar = 0.16, inches_per_letter = 0.062, half_thickness = 0.36;
constexpr double breakdown_inches = 5;  // for its small parts to show
constexpr std::size_t longest_name = 60;

struct Bar {
  const Row* row;
  double place;  // downwards
  std::string name;
};

struct BarLayout {
  std::vector<Bar> bars;
  double height_inches = 0, width_inches = 0;
};

// Rows with the same x stand together under it. Where no two have the same, it is their name.
BarLayout lay_out_bars(const ChartInput& input, Plot& plot) {
  std::vector<std::string> groups;
  for (const Row* row : input.rows) add_once(groups, measure::fill_in(input.figure.x, *row, shown));
  const bool headed = groups.size() < input.rows.size();
  BarLayout layout{.width_inches = column_inches};
  std::vector<std::pair<std::string, double>> ticks;
  double place = 0;
  for (const std::string& group : groups) {
    if (headed) {
      plot.set(fmt::format("label {} at graph 0.015, first {:g} front", gnuplot_string(group), place + 1.15));
      place += 1.2;
    }
    for (const Row* row : input.rows) {
      if (measure::fill_in(input.figure.x, *row, shown) != group) continue;
      std::string name = headed ? measure::fill_in(input.figure.series, *row, shown) : group;
      if (name.size() > longest_name) name = "point " + text_in(*row, "point");
      layout.width_inches =
          std::max(layout.width_inches, 1.9 + inches_per_letter * static_cast<double>(name.size()));
      ticks.emplace_back(name, ++place);
      layout.bars.push_back({row, place, name});
    }
  }
  plot.set_ticks('y', ticks);
  plot.set("ytics scale 0");
  plot.set(fmt::format("yrange [{:g}:0.3]", place + 0.8));
  layout.height_inches = 0.7 + inches_per_bar * place;
  return layout;
}

// The axis that the bars lie along.
class ValueAxis {
 public:
  ValueAxis(Plot& plot, const std::vector<double>& extent, bool logarithmic, const std::string& column) {
    const auto [least, most] = std::ranges::minmax(extent);
    const bool is_time = is_round_time(column);
    std::string label = style_of(column).axis_label;
    // The room on the right is for the figures.
    if (logarithmic) {
      const std::vector ends{least / 1.5, most * std::max(2.6, std::pow(most / least, 0.5))};
      is_time ? plot.set_log_time_axis('x', ends) : plot.set_log_axis('x', ends);
      label += ", logarithmic";
      names_units_ = is_time;
    } else {
      if (is_time) unit_ = unit_for(most);
      if (is_time) label += " (" + unit_.name + ")";
      plot.set_linear_axis('x', least * 1.1, most * 1.3, unit_.ns);
    }
    plot.set("xlabel " + gnuplot_string(label));
  }

  void write_figure(Plot& plot, const Bar& bar, double value, double at) const {
    plot.set(fmt::format("label {} at first {:g},{:g} offset 0.9,0 front",
                         gnuplot_string(names_units_ ? duration(value) : unit_.number(value)), at,
                         bar.place));
  }

 private:
  TimeUnit unit_;
  bool names_units_ = false;
};

void mark_reading(Plot& plot, const Bar& bar, const PlottedValue& reading, const SeriesStyle& style) {
  const std::string data = plot.add_data(bar.name + ": value, place, low, high",
                                         {{reading.value, bar.place, reading.low, reading.high}});
  plot.draw(fmt::format("{} with points {} notitle", data, style.of_points()));
  plot.draw(data + " with xerrorbars linecolor 'black' pointtype -1 notitle");
}

// Where to cut off a few bars that are so long that they would flatten the others; else beyond all.
double length_to_cut_at(std::vector<PlottedValue> readings) {
  constexpr double gap = 3, flattening = 6, shown_beyond = 1.2;
  std::ranges::sort(readings, {}, &PlottedValue::value);
  const double typical = readings[(readings.size() - 1) / 2].value;
  double longest_kept = 0;
  for (std::size_t kept = 1; kept < readings.size(); ++kept) {
    longest_kept = std::max(longest_kept, readings[kept - 1].high);
    if (3 * kept >= 2 * readings.size() && longest_kept > 0 &&
        readings[kept].value > std::max(gap * longest_kept, flattening * typical))
      return shown_beyond * longest_kept;
  }
  return HUGE_VAL;
}

std::string boxes_of(const std::string& data) {
  return fmt::format("{0} using 2:1:2:3:($1-{1}):($1+{1}) with boxxyerror", data, half_thickness);
}

}  // namespace

Chart bar_chart(const ChartInput& input) {
  Plot plot(input.name);
  const BarLayout layout = lay_out_bars(input, plot);
  const std::string& column = input.figure.y;
  // A bar's length means nothing on a logarithmic axis, so there a dotted line only leads the eye.
  const bool logarithmic = input.figure.is_logarithmic(measure::LogAxes::y);
  std::vector<PlottedValue> readings;
  readings.reserve(layout.bars.size());
  for (const Bar& bar : layout.bars) readings.push_back(plotted_value(*bar.row, column));
  const double cut = logarithmic ? HUGE_VAL : length_to_cut_at(readings);
  std::vector<double> extent;
  for (const PlottedValue& reading : readings)
    extent.insert(extent.end(), {std::min(reading.low, cut), std::min(reading.high, cut)});
  const ValueAxis axis(plot, extent, logarithmic, column);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const Bar& bar = layout.bars[i];
    const PlottedValue& reading = readings[i];
    if (logarithmic) {
      plot.set(fmt::format(
          "arrow from graph 0, first {0:g} to first {1:g},{0:g} nohead dashtype 3 linecolor 'gray50'",
          bar.place, reading.low));
    } else {
      plot.draw(fmt::format("{} fillstyle solid 0.35 noborder linecolor {} notitle",
                            boxes_of(plot.add_data(bar.name + ": place, from, to",
                                                   {{bar.place, 0, std::min(reading.value, cut)}})),
                            series_style(bar.row->backend_asked).colour));
    }
    if (reading.value > cut) {
      plot.set(fmt::format(
          "arrow from first {0:g},{2:g} to first {1:g},{2:g} head filled size graph 0.03,25 front", 0.8 * cut,
          cut, bar.place));
    } else {
      mark_reading(plot, bar, reading, series_style(bar.row->backend_asked));
    }
    axis.write_figure(plot, bar, reading.value, std::min(reading.high, cut));
  }
  return plot.finish(
      input.figure.title + "." + describe_intervals(input.rows, column) +
          (std::isfinite(cut) ? " A bar with an arrow is cut short, and its figure gives its length." : ""),
      layout.height_inches, layout.width_inches);
}

Chart breakdown_chart(const ChartInput& input) {
  const std::map<std::string, const char*> fills{
      {"compute", "solid 1 border linecolor 'black' linecolor 'gray10'"},
      {"waiting", "solid 1 border linecolor 'black' linecolor 'gray90'"},
      {"transport", "solid 1 border linecolor 'black' linecolor 'gray40'"},
      {"summary", "solid 1 border linecolor 'black' linecolor 'gray60'"},
      {"network", "pattern 4 linecolor 'black'"},
      {"remainder", "empty linecolor 'black'"}};
  Plot plot(input.name);
  const BarLayout layout = lay_out_bars(input, plot);
  std::vector<double> right(layout.bars.size()), left(layout.bars.size());
  for (const std::string& name : measure::breakdown_parts(input.rows)) {
    std::vector<std::vector<double>> boxes;
    for (std::size_t i = 0; i < layout.bars.size(); ++i) {
      const double time = number_in(*layout.bars[i].row, name + "_ns").value_or(0);
      double& edge = time < 0 ? left[i] : right[i];
      boxes.push_back({layout.bars[i].place, edge, edge + time});
      edge += time;
    }
    plot.draw(fmt::format("{} fillstyle {} linewidth 0.5 title '{}'",
                          boxes_of(plot.add_data(name + ": place, from, to", boxes)), fills.at(name), name));
  }
  std::vector<double> extent = left;
  for (std::size_t i = 0; i < layout.bars.size(); ++i)
    right[i] = std::max(right[i], *layout.bars[i].row->ci_high);
  extent.insert(extent.end(), right.begin(), right.end());
  const ValueAxis axis(plot, extent, false, "ns_per_round");
  for (std::size_t i = 0; i < layout.bars.size(); ++i) {
    const PlottedValue whole = plotted_value(*layout.bars[i].row, "ns_per_round");
    mark_reading(plot, layout.bars[i], whole, {"'black'", 7});  // a colour would be lost on the greys
    axis.write_figure(plot, layout.bars[i], whole.value, right[i]);
  }
  plot.set("key above horizontal left Left reverse samplen 1.5");
  const bool below_zero = std::ranges::min(left) < 0;
  return plot.finish(input.figure.title + ". Markers and figures give the whole round." +
                         explain_parts(input.rows, measure::breakdown_parts(input.rows)) +
                         (below_zero ? " What is negative lies left of zero." : "") +
                         describe_intervals(input.rows, "ns_per_round"),
                     layout.height_inches + 0.35, std::max(layout.width_inches, breakdown_inches));
}

}  // namespace torus::report
