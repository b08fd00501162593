#include "report/plotting.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "core/text.hpp"

namespace torus::report {
namespace {

constexpr double svg_pixels_per_inch = 144;

bool is_rate(const std::string& column) { return column.ends_with("_per_second"); }

std::string power_of_ten(int exponent) {
  constexpr std::array<const char*, 10> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : raised.at(c - '0');
  return text;
}

std::string tick_text(double value) {
  return value >= 1000 ? measure::readable(value) : fmt::format("{:g}", value);
}

}  // namespace

std::string SeriesStyle::of_points() const {
  return fmt::format("linecolor {} pointtype {}", colour, marker);
}
std::string SeriesStyle::of_lines() const {
  return fmt::format("linecolor {} dashtype {} linewidth 1.3", colour, dashes);
}

SeriesStyle series_style(const std::string& backend, int variant) {
  // Each filled marker's open form is the one before it.
  static const std::map<std::string, SeriesStyle> styles{
      {"shuffle", {"rgb '#0072B2'", 7}}, {"shared", {"rgb '#E69F00'", 5}},
      {"global", {"rgb '#009E73'", 9}},  {"scatter", {"rgb '#CC79A7'", 13}},
      {"cpu", {"rgb '#D55E00'", 11}},    {"reference", {"rgb '#777777'", 2}}};
  SeriesStyle style = styles.contains(backend) ? styles.at(backend) : SeriesStyle{"rgb '#000000'", 15};
  style.marker -= variant % 2;
  style.dashes = 1 + variant % 5;
  return style;
}

PlottedValue plotted_value(const Row& row, const std::string& column) {
  const double value = number_in(row, column).value_or(0) * style_of(column).scale;
  const double low = *row.ci_low / *row.ns_per_round, high = *row.ci_high / *row.ns_per_round;
  if (column == "ns_per_round") return {value, value * low, value * high, row.times()};
  if (is_rate(column)) return {value, value / high, value / low};
  return {value, value, value};
}

void Plot::set_linear_axis(char axis, double least, double most, double unit) {
  const double from = std::min(0.0, least), to = most > 0 ? most : 1;
  set(fmt::format("{}range [{:g}:{:g}]", axis, from, to));
  const double rough = (to - from) / (axis == 'x' && to > 1000 * unit ? 3.5 : 5),
               power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough > 6.5 * power   ? 10
                               : rough > 2.4 * power ? 5
                               : rough > 1.2 * power ? 2
                                                     : 1);
  std::vector<std::pair<std::string, double>> ticks;
  for (auto count = static_cast<int>(from / step); count * step <= to; ++count) {
    ticks.emplace_back(tick_text(count * step / unit), count * step);
  }
  set_ticks(axis, ticks);
}

std::pair<double, double> Plot::set_log_range(char axis, const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double decades = std::log10(most / least);
  // At least a decade is shown, so that it has ticks and noise is not blown up.
  const double margin = std::pow(10, std::max(0.06 * decades, (1 - decades) / 2));
  set(fmt::format("logscale {}", axis));
  set(fmt::format("{}range [{:g}:{:g}]", axis, least / margin, most * margin));
  return {least / margin, most * margin};
}

void Plot::set_log_time_axis(char axis, const std::vector<double>& values) {
  const auto [from, to] = set_log_range(axis, values);
  const double decades = std::log10(to / from), room = axis == 'x' ? 5.2 : 9;  // for so many ticks
  std::vector<std::pair<std::string, double>> ticks;
  const auto add_tick = [&](double ns) {
    const TimeUnit unit =
        ns < 1e3 ? unit_for(ns) : unit_for(std::max(ns, 1e4));  // round numbers need no four digits
    ticks.emplace_back(tick_text(ns / unit.ns) + " " + unit.name, ns);
  };
  for (auto exponent = static_cast<int>(std::floor(std::log10(from))); std::pow(10, exponent) <= to;
       exponent += 1 + static_cast<int>(decades / room)) {
    add_tick(std::pow(10, exponent));
    if (2 * decades < room) add_tick(3 * std::pow(10, exponent));
  }
  set_ticks(axis, ticks);
}

void Plot::set_log_axis(char axis, const std::vector<double>& values, bool at_values) {
  const std::set<double> distinct(values.begin(), values.end());
  const double most = *distinct.rbegin(), decades = std::log10(most / *distinct.begin());
  const auto [from, to] = set_log_range(axis, values);

  std::vector<std::pair<std::string, double>> ticks;
  if (at_values && distinct.size() <= 8 && most < 2000) {
    for (const double value : distinct) ticks.emplace_back(tick_text(value), value);
  } else {
    const int stride = 1 + static_cast<int>(decades / 8);
    for (auto exponent = static_cast<int>(std::floor(std::log10(from))); std::pow(10, exponent) <= to;
         exponent += stride) {
      const double power = std::pow(10, exponent);
      ticks.emplace_back(decades >= 2 && most > 2000 ? power_of_ten(exponent) : tick_text(power), power);
      if (decades < 2) ticks.emplace_back(tick_text(3 * power), 3 * power);
    }
  }
  set_ticks(axis, ticks);
}

void Plot::set_ticks(char axis, const std::vector<std::pair<std::string, double>>& ticks) {
  std::string list;
  for (const auto& [label, place] : ticks) {
    // gnuplot takes a tick's label for a format.
    const std::string literal = boost::replace_all_copy(label, "%", "%%");
    list += fmt::format("{}{} {:g}", list.empty() ? "" : ", \\\n  ", gnuplot_string(literal), place);
  }
  set(fmt::format("{}tics ({})", axis, list));
}

std::string Plot::add_data(const std::string& comment, const std::vector<std::vector<double>>& lines) {
  data_ += "# " + one_line(comment) + "\n";
  for (const std::vector<double>& line : lines) {
    for (const double value : line) data_ += fmt::format("{:.8g}\t", value);
    data_.back() = '\n';
  }
  data_ += "\n\n";
  return fmt::format("data index {}", blocks_++);
}

Chart Plot::finish(const std::string& caption, double height_inches, double width_inches) const {
  std::string script = fmt::format(
      "# `gnuplot {0}.gp` draws this again. Restyle a copy, since `torus report` rewrites it.\n"
      "data = '{0}.dat'\n"
      "set encoding utf8\n"
      "set terminal pdfcairo noenhanced font 'sans,10' size {1:.2f}in,{2:.2f}in\n"
      "set output '{0}.pdf'\n"
      "set border 3\nset tics nomirror out scale 0.5\nset pointsize 0.6\nset errorbars 0.6\nunset key\n"
      "{3}plot ",
      name_, width_inches, height_inches, settings_);
  script += fmt::format("{}\n", fmt::join(clauses_, ", \\\n  "));
  script += fmt::format(
      "set terminal svg noenhanced font 'sans-serif,14' size {:.0f},{:.0f} background 'white' linewidth 1.4\n"
      "set output '{}.svg'\nset pointsize 0.9\nreplot\n",
      width_inches * svg_pixels_per_inch, height_inches * svg_pixels_per_inch, name_);
  return {.name = name_, .caption = caption, .script = script, .data = data_, .width_inches = width_inches};
}

std::string describe_intervals(const Rows& rows, const std::string& column) {
  if (column != "ns_per_round" && !is_rate(column)) return "";
  return have_full_intervals(rows) ? " Medians over processes, with 95% intervals."
                                   : " Medians over too few processes for 95% intervals, with their range.";
}

}  // namespace torus::report
