#include "codegen/plain/text.hpp"

#include <sstream>

namespace torus::plain {

void Text::add(std::string_view lines) {
  std::istringstream stream{std::string(lines)};
  for (std::string each; std::getline(stream, each);) each.empty() ? gap() : add_line(each);
}

std::string Text::str() const {
  constexpr std::size_t width = 120;
  std::string result;
  std::istringstream stream(text_);
  for (std::string rest; std::getline(stream, rest); result += rest + '\n') {
    const std::size_t indent = std::min(rest.find_first_not_of(' '), rest.size());
    const std::string goes_on =
        std::string(indent, ' ') + (rest.compare(indent, 2, "//") == 0 ? "// " : "    ");
    while (rest.size() > width) {
      // After a comma, if that leaves at least half a line.
      std::size_t at = goes_on.ends_with("// ") ? 0 : rest.rfind(", ", width - 1) + 1;
      if (at < width / 2) at = rest.rfind(' ', width);
      if (at <= goes_on.size() || at == std::string::npos) break;
      result += rest.substr(0, at) + '\n';
      const bool is_in_comment = rest.find("//") < at && !goes_on.ends_with("// ");
      rest.replace(0, at + 1, goes_on + (is_in_comment ? "// " : ""));
    }
  }
  return result;
}

}  // namespace torus::plain
