// Makes one text of a kernel and the headers that it includes, so that a compiler needs no file of ours.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "layout/policies.hpp"

namespace torus {

class PastedText {
 public:
  // Each `#include "..."` line gives way to the program's built-in header, the first time.
  PastedText& add(std::string_view text);
  PastedText& include(std::string_view header);
  // A compiler's messages about a user's own file name its path and lines.
  PastedText& include(const Policy& policy);

  const std::string& text() const { return text_; }
  bool has_user_code() const { return has_user_code_; }

 private:
  void paste(std::string_view text, const Policy* of_user);

  std::string text_;
  std::set<std::string, std::less<>> pasted_;
  bool has_user_code_ = false;
};

}  // namespace torus
