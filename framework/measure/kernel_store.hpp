// Keeping the text of the kernels that were timed.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace torus::measure {

// Copies the files `names`, all in kernels/, from one folder to the other, in place of those that are there.
void store_kernels(const std::set<std::string>& names, const std::filesystem::path& from,
                   const std::filesystem::path& to);

}  // namespace torus::measure
