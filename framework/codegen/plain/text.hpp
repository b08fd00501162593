// Source text that is written line by line.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

namespace torus::plain {

class Text {
 public:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    add_line(fmt::format(format, std::forward<Args>(args)...));
  }
  // A line that ends in a brace, and the one that closes it.
  template <class... Args>
  void open(fmt::format_string<Args...> format, Args&&... args) {
    line(format, std::forward<Args>(args)...);
    ++depth_;
  }
  void close(std::string_view brace = "}") {
    --depth_;
    add_line(brace);
  }
  // A line that closes one block and opens the next.
  void reopen(std::string_view braces) {
    close(braces);
    ++depth_;
  }
  // An empty line, unless there is one already or a block has just begun.
  void gap() {
    if (!text_.empty() && !text_.ends_with("\n\n") && !text_.ends_with("{\n")) text_ += '\n';
  }
  // Other lines, at the present depth.
  void add(std::string_view lines);

  // With long lines broken.
  std::string str() const;
  const std::string& unbroken() const { return text_; }

 private:
  void add_line(std::string_view text) { text_.append(2 * depth_, ' ').append(text).append("\n"); }

  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace torus::plain
