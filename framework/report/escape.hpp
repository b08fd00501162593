// A user's words as text, and nothing but text, in each language that a report is written in.
#pragma once

#include <string>
#include <string_view>

namespace torus::report {

// Needs no package. A character that pdflatex has no glyph for is shown by its code.
std::string latex_text(std::string_view text);

std::string html_text(std::string_view text);

// With its quotes, which are single: within double ones gnuplot runs what stands between backquotes.
std::string gnuplot_string(std::string_view text);

// Control characters become spaces.
std::string one_line(std::string_view text);

// Letters, digits and single hyphens: fit for a file's name and a LaTeX label.
std::string slug(std::string_view text);

}  // namespace torus::report
