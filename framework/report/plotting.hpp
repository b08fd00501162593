// What all charts share: their size and type, each backend's look, and their axes.
#pragma once

#include "report/columns.hpp"
#include "report/document.hpp"
#include "report/times.hpp"

namespace torus::report {

constexpr double column_inches = 3.4;

// Colours that the colour-blind can tell apart, and markers that do without colour.
struct SeriesStyle {
  std::string colour;  // in gnuplot's words
  int marker = 0, dashes = 1;

  std::string of_points() const;
  std::string of_lines() const;
};

// Further series of the same backend, `variant` 1 and up, get open markers and dashes.
SeriesStyle series_style(const std::string& backend, int variant = 0);

// One value with its interval, in the unit of its axis.
struct PlottedValue {
  double value = 0, low = 0, high = 0;
  measure::Repeats times;  // of its row
};

PlottedValue plotted_value(const Row& row, const std::string& column);

// A chart's script and data as they are put together.
class Plot {
 public:
  explicit Plot(std::string name) : name_(std::move(name)) {}

  void set(const std::string& setting) { settings_ += "set " + setting + "\n"; }

  void set_linear_axis(char axis, double least, double most, double unit = 1);  // it takes in zero

  // Ticks at round numbers or, if `at_values` and they are few, at the values themselves.
  void set_log_axis(char axis, const std::vector<double>& values, bool at_values = false);
  // Its data is in nanoseconds, and each tick has the unit that fits it.
  void set_log_time_axis(char axis, const std::vector<double>& values);
  void set_ticks(char axis, const std::vector<std::pair<std::string, double>>& ticks);

  // Adds a block to the data file, and gives the words that draw() needs to name it.
  std::string add_data(const std::string& comment, const std::vector<std::vector<double>>& lines);
  void draw(const std::string& clause) { clauses_.push_back(clause); }

  Chart finish(const std::string& caption, double height_inches, double width_inches = column_inches) const;

 private:
  // Gives the range, which has a margin around the values.
  std::pair<double, double> set_log_range(char axis, const std::vector<double>& values);

  std::string name_, settings_, data_;
  std::vector<std::string> clauses_;
  int blocks_ = 0;
};

// For a caption: what the error bars on these rows are.
std::string describe_intervals(const Rows& rows, const std::string& column);

}  // namespace torus::report
