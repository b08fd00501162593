#include "measure/kernel_store.hpp"

#include <fmt/format.h>

#include <sstream>

#include "core/files.hpp"
#include "core/resources.hpp"

namespace torus::measure {
namespace {

// The marks are those that codegen/kernel_source.cpp puts around each header.
std::string fold_headers(const std::string& source, std::set<std::string>& headers) {
  const std::string before = "// ======== ", after = " ========";
  std::string folded, closing;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    const bool is_mark = line.starts_with(before) && line.ends_with(after);
    const std::string name =
        is_mark ? line.substr(before.size(), line.size() - before.size() - after.size()) : "";
    const bool opens = resources().contains(name);
    if (opens) headers.insert(name);
    if (!closing.empty()) {
      if (name == closing) closing.clear();
    } else if (opens) {
      closing = "end of " + name;
      folded += fmt::format("#include \"{}\"\n", name);
    } else {
      folded += line + "\n";
    }
  }
  return folded;
}

}  // namespace

void store_kernels(const std::set<std::string>& names, const std::filesystem::path& from,
                   const std::filesystem::path& to) {
  std::filesystem::create_directories(to / "kernels");
  std::set<std::string> headers;
  for (const std::string& name : names) write_file(to / name, fold_headers(read_file(from / name), headers));
  for (const std::string& header : headers) {
    const std::filesystem::path path = to / "kernels/include" / header;
    std::filesystem::create_directories(path.parent_path());
    write_file(path, resources().at(header));
  }
}

}  // namespace torus::measure
