// What stands above a plain kernel: the sizes, and the functions by which values travel and are totalled.
#pragma once

#include <string>

#include "layout/layout.hpp"

namespace torus::plain {

std::string introduction(const Layout& layout);
std::string includes(const Layout& layout);
std::string definitions(const Layout& layout);

// The type that keeps a summary's total, as those definitions name it.
const char* total_type(const Value& summary);

}  // namespace torus::plain
