#include "measure/sweep/sweep.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "backends/backends.hpp"
#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "runs/link_options.hpp"

namespace torus::measure {
namespace {

// So many that `auto` finds any amount of tuning worth its while.
constexpr std::uint64_t rounds_that_repay_tuning = 1'000'000'000;

void require_sound_value(const std::string& option, const std::string& value) {
  const std::string flag = "--" + option;
  require_known(option, value);
  if (option == "every") require_one_of(value, {"1"}, flag);
  if (option == "rounds" || option == "verify-rounds") parse_count(value, flag, 1, limits::rounds);
  if (has_option(link_options(), option)) parse_link_value(option, value);
  if (has_option(how_options(), option)) resolve_choices({{option, value}});
  // Any model will do to have these read.
  if (has_option(what_options(), option)) resolve({{"", "A = 0"}, {{option, value}}});
}

double count_points(const Sweep& sweep) {
  double count = 1;
  for (const Axis& axis : sweep.axes) count *= static_cast<double>(axis.values.size());
  return count;
}

// A label names what tells points apart: the axes with more than one value among the sweeps of one name.
bool varies(const Axis& axis, const Sweep& own, const std::vector<Sweep>& sweeps) {
  return axis.values.size() > 1 || std::any_of(sweeps.begin(), sweeps.end(), [&](const Sweep& other) {
           return other.name == own.name &&
                  std::none_of(other.axes.begin(), other.axes.end(), [&](const Axis& rival) {
                    return rival.column() == axis.column() && rival.values == axis.values;
                  });
         });
}

Point point_at(const Sweep& sweep, std::size_t index, const std::vector<Sweep>& sweeps) {
  Point point{.model = sweep.model, .sweep = sweep.name};
  std::string backend = "auto", varied;
  auto stride = static_cast<std::size_t>(count_points(sweep));
  for (const Axis& axis : sweep.axes) {
    stride /= axis.values.size();
    const std::string& value = axis.values[index / stride % axis.values.size()];
    point.settings.emplace_back(axis.option, axis.name.empty() ? value : axis.name + "=" + value);
    if (axis.option == "backend") {
      backend = value;
    } else if (varies(axis, sweep, sweeps)) {
      varied += fmt::format(" {}={}", axis.name.empty() ? axis.option : axis.name, value);
    }
  }
  std::ranges::stable_sort(point.settings, {}, &Settings::value_type::first);
  point.label = sweep.name + (sweep.name.empty() ? "" : ": ") + backend + varied;
  return point;
}

}  // namespace

const std::vector<Option>& timing_options() {
  static const std::vector<Option> options{
      {"every", "1", "Time the records too, in every round"},
      {"verify-rounds", "N", "Rounds to verify before timing (default: a few, and past two halos)"},
      link_options().front(),
      link_options().back(),
  };
  return options;
}

std::vector<Option> sweep_options() {
  std::vector<Option> options = what_options();
  options.insert(options.end(), how_options().begin(), how_options().end());
  options.insert(options.end(), timing_options().begin(), timing_options().end());
  return options;
}

void set_axis(std::vector<Axis>& axes, Axis axis) {
  if (axis.values.empty() || std::ranges::any_of(axis.values, &std::string::empty))
    reject("the list for {} lacks a value", axis.column());
  for (const std::string& value : axis.values) {
    if (axis.name.empty()) require_sound_value(axis.option, value);
  }
  std::erase_if(axes, [&](const Axis& old) { return old.column() == axis.column(); });
  axes.push_back(std::move(axis));
}

std::vector<Axis> axes_from(const Settings& settings) {
  std::vector<Axis> axes;
  for (const auto& [option, text] : settings) {
    if (option == "set" || option == "load") {
      const auto [name, list] = split_assignment(text, "--" + option);
      set_axis(axes, {option, name, split_list(list)});
    } else {
      set_axis(axes, {option, "", split_list(text)});
    }
  }
  return axes;
}

std::vector<Point> points_of(const std::vector<Sweep>& sweeps, Twins twins) {
  double count = 0;
  for (const Sweep& sweep : sweeps) count += count_points(sweep);
  if (count > limits::sweep_points) {
    reject("the sweep has {:.0f} points, and the limit is {}; shorten a list", count, limits::sweep_points);
  }
  std::vector<Point> points;
  std::map<std::pair<std::string, Settings>, std::multiset<std::string>> askers;  // the sweeps' names
  for (const Sweep& sweep : sweeps) {
    for (std::size_t index = 0; index < static_cast<std::size_t>(count_points(sweep)); ++index) {
      Point point = point_at(sweep, index, sweeps);
      std::multiset<std::string>& before = askers[{fingerprint(point.model.text), point.settings}];
      if (twins == Twins::merged && before.contains(sweep.name)) continue;
      point.number = static_cast<int>(points.size()) + 1;
      point.twin = static_cast<int>(before.size());
      if (point.twin > 0) point.label += fmt::format(" #{}", point.twin + 1);
      before.insert(sweep.name);
      points.push_back(std::move(point));
    }
  }
  return points;
}

std::string setting_of(const Settings& settings, const std::string& option, const std::string& otherwise) {
  return value_of(settings, option).value_or(otherwise);
}

std::string flags_of(const Settings& settings) {
  std::string flags;
  for (const auto& [option, value] : settings) {
    if (value == "false") continue;
    flags += fmt::format("{}--{}{}", flags.empty() ? "" : " ", option, value == "true" ? "" : " " + value);
  }
  return flags;
}

Settings settings_from_flags(const std::string& flags) {
  Settings settings;
  std::istringstream words(flags);
  for (std::string word; words >> word;) {
    if (word.starts_with("--")) {
      settings.emplace_back(word.substr(2), "true");
    } else if (!settings.empty()) {
      std::string& value = settings.back().second;
      value = value == "true" ? word : fmt::format("{} {}", value, word);
    }
  }
  return settings;
}

std::string job_identity(const Point& point) {
  Settings deciding = point.settings;
  std::erase_if(deciding, [](const auto& setting) { return !has_option(what_options(), setting.first); });
  return point.model.text + "\n" + flags_of(deciding);
}

Task as_timed(Task task) {
  if (task.choices.emulate) refuse("emulation is never timed; `torus verify --emulate` checks its results");
  task.choices.timed = true;
  task.choices.expected_rounds = rounds_that_repay_tuning;
  keep_from_stopping(task.job.program);
  return task;
}

Task task_of(const Point& point) {
  Settings settings = point.settings;
  std::erase_if(settings, [](const auto& setting) { return has_option(timing_options(), setting.first); });
  Task task = resolve({point.model, settings});
  task.choices.time_records = !setting_of(point.settings, "every").empty();
  return task;
}

std::uint64_t rounds_given(const Point& point, const std::string& option) {
  const std::string text = setting_of(point.settings, option);
  return text.empty() ? 0 : parse_count(text, "--" + option, 1, limits::rounds);
}

}  // namespace torus::measure
