// Identifiers for a plain kernel: the user's own wherever C++ allows them, and none twice.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/vec.hpp"

namespace torus::plain {

class Names {
 public:
  explicit Names(const std::vector<std::string>& fields);

  const std::string& of_field(int field) const { return fields_[field]; }
  // `wanted`, with a number if it is taken.
  std::string fresh(const std::string& wanted);

 private:
  std::set<std::string> taken_;
  std::vector<std::string> fields_;
};

// "east", "north_west", "south2_east".
std::string direction_of(Vec offset);

}  // namespace torus::plain
