// Keeping the text of the kernels that were timed.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace torus::measure {

// Copies the files `names`, all in kernels/, from one folder to the other. The headers that were pasted into
// them, which are most of their text, become #include lines again and are kept once, in kernels/include/.
void store_kernels(const std::set<std::string>& names, const std::filesystem::path& from,
                   const std::filesystem::path& to);

}  // namespace torus::measure
