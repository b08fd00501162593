// A command's options, read from the command line and laid out for --help.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace torus::cli {

// `words` is the whole command line. Every command also takes --help.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

std::string help_for(const Command& command);

}  // namespace torus::cli
