#include "report/conditions.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "measure/sweep/sweep.hpp"

namespace torus::report {
namespace {

using measure::Names;

constexpr std::size_t most_values_named = 7, most_model_characters = 4000;

// The distinct cells of a column, in the order of the rows. One may be empty.
Names values_in(const Rows& rows, const std::string& column) {
  Names values;
  for (const Row* row : rows) add_once(values, text_in(*row, column));
  return values;
}

Names setting_columns(const Rows& rows) {
  Names columns{"size",    "copies", "precision",        "math", "as_written", "backend", "ranks", "sync",
                "summary", "block",  "nodes_per_thread", "halo", "cache",      "style"};
  std::set<std::string> further;
  for (const Row* row : rows) {
    for (const auto& [column, cell] : row->further) {
      if (!column.starts_with("record.")) further.insert(column);
    }
  }
  columns.insert(columns.end(), further.begin(), further.end());
  return columns;
}

std::string option_of(std::string column) {
  if (const std::size_t dot = column.find('.'); dot != std::string::npos) return column.substr(0, dot);
  std::replace(column.begin(), column.end(), '_', '-');
  return column;
}

bool was_asked_for(const Rows& rows, const std::string& column) {
  return std::ranges::any_of(rows, [&](const Row* row) {
    return value_of(measure::settings_from_flags(row->options), option_of(column)).has_value();
  });
}

std::string setting_name(const std::string& column) {
  return column.find('.') == std::string::npos ? option_of(column) : style_of(column).heading;
}

std::string with_values(const std::string& name, Names values) {
  std::erase(values, "");
  if (values.size() > most_values_named) return fmt::format("{} ({} values)", name, values.size());
  return fmt::format("{} ({})", name, fmt::join(values, ", "));
}

// What was asked for of an option that has no column.
Names asked_values(const Rows& rows, const std::string& option) {
  Names values;
  for (const Row* row : rows) {
    const std::string value = measure::setting_of(measure::settings_from_flags(row->options), option);
    if (!value.empty()) add_once(values, value);
  }
  return values;
}

}  // namespace

std::vector<Passage> conditions_of(const measure::Results& results) {
  const Rows rows = results.timed();
  if (rows.empty()) return {};
  Names fixed, partly, varied, following;
  (results.manifest.models.size() > 1 ? varied : fixed).emplace_back("the model");
  for (const std::string& column : setting_columns(rows)) {
    Names values = values_in(rows, column);
    const bool everywhere = std::erase(values, "") == 0;
    if (values.size() == 1) {
      (everywhere ? fixed : partly).push_back(setting_name(column) + " " + values[0]);
    } else if (!values.empty()) {
      (was_asked_for(rows, column) ? varied : following).push_back(with_values(setting_name(column), values));
    }
  }
  for (const char* option : {"threads", "seed", "verify-rounds"}) {
    if (const Names values = asked_values(rows, option); values.size() > 1)
      varied.push_back(with_values(option, values));
  }
  std::string held = fixed.empty() ? "Nothing in all rows." : listed(fixed) + ".";
  if (!partly.empty()) held += " In the rows that have them, also " + listed(partly) + ".";
  std::vector<Passage> passages{{"Held fixed:", held}};
  if (!varied.empty()) passages.push_back({"Varied:", listed(varied) + "."});
  if (!following.empty()) passages.push_back({"Not set, and so differing:", listed(following) + "."});
  return passages;
}

std::vector<CodeListing> model_listings(const measure::Manifest& manifest) {
  std::vector<CodeListing> listings;
  for (const ModelSource& model : manifest.models) {
    std::string caption = model.name == "equation" ? "The equation" : "The model " + model.name;
    if (manifest.models.size() > 1 && listings.size() < manifest.sweeps_of_models.size()) {
      const Names& sweeps = manifest.sweeps_of_models[listings.size()];
      if (std::ranges::count(sweeps, "") == 0)
        caption += fmt::format(", for “{}”", fmt::join(sweeps, "”, “"));
    }
    if (model.text.size() > most_model_characters) caption += " (its beginning; manifest.json has it all)";
    listings.push_back({caption + ":", model.text.substr(0, most_model_characters)});
  }
  return listings;
}

}  // namespace torus::report
