// Slow to compile, so only for the files that read an experiment.
#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "formats/numbers.hpp"

namespace torus::measure {

// A TOML table whose faults are reported with their file and line.
class TomlSection {
 public:
  TomlSection(const toml::table& table, std::string file) : table_(&table), file_(std::move(file)) {}

  [[noreturn]] void complain(const std::string& key, const std::string& fault) const {
    const toml::node* node = has(key) ? table_->get(key) : table_;
    reject("{}:{}: {}", file_, node->source().begin.line, fault);
  }

  // Runs `action`, and gives any bad input that it finds the place of `key`.
  template <class Action>
  auto at(const std::string& key, const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      const bool has_place = std::string_view(error.what()).starts_with(file_ + ":");
      if (error.kind() != Error::Kind::bad_input || has_place) throw;
      complain(key, error.what());
    }
  }

  void allow_only(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) at(key, [&] { require_known("key", key, known); });
  }

  static void require_known(std::string_view what, const std::string& word,
                            const std::vector<std::string>& known) {
    if (std::find(known.begin(), known.end(), word) != known.end()) return;
    const auto likely = closest_word(word, known);
    reject("unknown {} '{}'; {}", what, excerpt(word),
           likely ? fmt::format("did you mean '{}'?", *likely)
                  : "experiments/README.md lists those that fit here");
  }

  // In the order of the file.
  std::vector<std::string> keys() const {
    std::vector<std::string> keys;
    for (const auto& [key, node] : *table_) keys.emplace_back(key.str());
    std::stable_sort(keys.begin(), keys.end(), [&](const auto& a, const auto& b) {
      return table_->get(a)->source().begin < table_->get(b)->source().begin;
    });
    return keys;
  }

  // The file of that name beside this one, if there is one; else the name.
  std::string beside(const std::string& name) const {
    const std::filesystem::path path = std::filesystem::path(file_).parent_path() / name;
    std::error_code unreachable;
    return is_regular_file(path, unreachable) ? path.string() : name;
  }

  bool has(const std::string& key) const { return table_->contains(key); }

  std::string text(const std::string& key, const std::string& otherwise = "") const {
    return has(key) ? scalar(key, *table_->get(key)) : otherwise;
  }

  bool truth(const std::string& key) const {
    if (has(key) && !table_->get(key)->is_boolean())
      complain(key, key + " is either true or false, without quotes");
    return text(key) == "true";
  }

  // One value counts as a list of one.
  std::vector<std::string> list(const std::string& key) const {
    if (!has(key)) return {};
    const toml::array* array = table_->get(key)->as_array();
    if (array == nullptr) return {text(key)};
    std::vector<std::string> values;
    for (const toml::node& node : *array) values.push_back(scalar(key, node));
    return values;
  }

  // Those headed [[key]], or the one headed [key].
  std::vector<TomlSection> sections(const std::string& key) const {
    if (!has(key)) return {};
    const toml::node& node = *table_->get(key);
    if (node.is_table()) return {{*node.as_table(), file_}};
    if (!node.is_array_of_tables())
      complain(key, fmt::format("{0} holds further keys, as in {0}.NAME = ...", key));
    std::vector<TomlSection> sections;
    for (const toml::node& element : *node.as_array()) sections.emplace_back(*element.as_table(), file_);
    return sections;
  }

 private:
  std::string scalar(const std::string& key, const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return format_number(node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    complain(key, key + " takes a text in quotes or a number here");
  }

  const toml::table* table_;
  std::string file_;
};

}  // namespace torus::measure
