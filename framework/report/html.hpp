#pragma once

#include <string>

#include "report/document.hpp"

namespace torus::report {

// One page that needs no other file and no script.
std::string html_page(const Document& document);

}  // namespace torus::report
