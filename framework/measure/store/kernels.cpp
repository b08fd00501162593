#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "core/checksum.hpp"
#include "core/files.hpp"
#include "measure/store/results.hpp"

namespace torus::measure {
namespace {

// The kernel itself, or a header within it whose end has not come yet.
struct OpenFile {
  std::string name, text;
  bool has_code = false;
};

// The marks are those that the generator puts around each header. Empty for any other line.
std::string marked_name(std::string_view line) {
  constexpr std::string_view before = "// ======== ", after = " ========";
  if (!line.starts_with(before) || !line.substr(before.size()).ends_with(after)) return "";
  return std::string(line.substr(before.size(), line.size() - before.size() - after.size()));
}

// Gives its file's name: "kernels-sync-grid-0123456789.cuh".
std::string store_header(const OpenFile& header, const std::filesystem::path& folder) {
  const std::filesystem::path flat = boost::replace_all_copy(header.name, "/", "-");
  std::string name =
      fmt::format("{}-{:.10}{}", flat.stem().string(), fingerprint(header.text), flat.extension().string());
  std::filesystem::create_directories(folder);
  if (!std::filesystem::exists(folder / name) || read_file(folder / name) != header.text)
    write_file(folder / name, header.text);
  return name;
}

}  // namespace

void store_kernel(const std::string& text, const std::filesystem::path& file,
                  const std::filesystem::path& headers) {
  const std::filesystem::path from_kernel = headers.lexically_relative(file.parent_path());
  std::vector<OpenFile> open{{.has_code = true}};
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::string name = marked_name(line);
    if (open.size() > 1 && name == "end of " + open.back().name) {
      const std::string header = store_header(open.back(), headers);
      open.pop_back();
      // A header is pasted only where it is first needed, which differs between kernels. Including it ahead
      // of those that have no code yet keeps their text the same in all.
      OpenFile& user =
          *std::find_if(open.rbegin(), open.rend(), [](const OpenFile& f) { return f.has_code; });
      user.text +=
          fmt::format("#include \"{}\"\n", &user == &open.front() ? (from_kernel / header).string() : header);
    } else if (!name.empty() &&
               text.find("// ======== end of " + name + " ========", lines.tellg()) != std::string::npos) {
      if (open.back().text.ends_with("\n\n")) open.back().text.pop_back();  // the blank line is the mark's
      open.push_back({name});
    } else {
      open.back().text += line + "\n";
      open.back().has_code |= !line.empty() && !line.starts_with("//");
    }
  }
  std::filesystem::create_directories(file.parent_path());
  write_file(file, open.size() == 1 ? open.front().text : text);
}

}  // namespace torus::measure
