// A command's options, read from the command line and laid out for --help.
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "cli/command.hpp"
#include "core/fail.hpp"
#include "core/text.hpp"

namespace torus::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100, least_help_text_width = 68;

void add_option(po::options_description& description, const Option& option) {
  const std::string names = option.letter != 0 ? option.name + ',' + option.letter : option.name;
  if (option.value.empty()) {
    description.add_options()(names.c_str(), option.help.c_str());
  } else if (option.value.front() == '[') {
    const std::string name = option.value.substr(1, option.value.size() - 2);
    description.add_options()(names.c_str(),
                              po::value<std::string>()->value_name(name)->implicit_value("", ""),
                              option.help.c_str());
  } else {
    description.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value),
                              option.help.c_str());
  }
}

po::options_description describe_options(const Command& command) {
  po::options_description all(help_width, least_help_text_width);
  std::vector<OptionGroup> groups = command.groups;
  groups.push_back({"Help", {{.name = "help", .help = "Show this text", .letter = 'h'}}});
  for (const OptionGroup& group : groups) {
    po::options_description part(group.title, help_width, least_help_text_width);
    for (const Option& option : group.options) add_option(part, option);
    all.add(part);
  }
  return all;
}

[[noreturn]] void reject_option(const Command& command, const std::string& word) {
  const po::options_description shown = describe_options(command);
  std::vector<std::string> names;
  for (const auto& option : shown.options()) names.push_back("--" + option->long_name());
  const std::string typed = word.substr(0, word.find('='));
  const auto likely = closest_word(typed, names);
  reject("`torus {}` has no option {}.{} `torus {} --help` lists them.", command.name, excerpt(typed),
         likely ? fmt::format(" Did you mean {}?", *likely) : "", command.name);
}

}  // namespace

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  po::options_description known = describe_options(command);
  for (const Option& option : command.internal) add_option(known, option);
  Arguments arguments{.words = words};
  try {
    // Abbreviations would break users' scripts whenever an option is added.
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const std::vector<std::string> rest(words.begin() + 2, words.end());
    const po::parsed_options parsed = po::command_line_parser(rest).options(known).style(style).run();
    for (const po::option& option : parsed.options) {
      if (option.string_key.empty()) {
        arguments.operands.push_back(option.value.at(0));
      } else {
        const bool is_switch = known.find(option.string_key, false).semantic()->max_tokens() == 0;
        arguments.options.emplace_back(option.string_key, is_switch              ? "true"
                                                          : option.value.empty() ? ""
                                                                                 : option.value.front());
      }
    }
  } catch (const po::unknown_option& error) {
    reject_option(command, error.get_option_name());
  } catch (const po::error& error) {
    reject("{}. See `torus {} --help`.", error.what(), command.name);
  }
  return arguments;
}

std::string help_for(const Command& command) {
  std::ostringstream text;
  text << "Usage: torus " << command.name << ' ' << command.usage << "\n\n" << command.summary << ".\n";
  if (!command.details.empty()) text << '\n' << command.details << '\n';
  text << "\nExamples:\n";
  for (const std::string& example : command.examples) text << "  " << example << '\n';
  text << describe_options(command);
  return text.str();
}

}  // namespace torus::cli
