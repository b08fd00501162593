// Stage 3: which names are params and which are fields, once the command line has had its say.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "language/syntax.hpp"

namespace torus::language {

// A --set, or a --load where there is no formula.
struct Given {
  std::string name;
  std::optional<Formula> value;

  const char* option() const { return value ? "--set" : "--load"; }
};

// A param or a start value.
struct Definition {
  std::string name;
  const Formula* value = nullptr;  // null for loaded data
  int line = 0;                    // 0 if the command line gave it
};

struct Declarations {
  std::vector<Definition> params, starts;  // each after those that it reads
  std::vector<std::string> fields;         // in the order of Program::fields
  std::set<std::string> records;
  std::map<const Node*, int> call_sites;  // of uniform and normal
};

// The result points into both arguments.
Declarations declare(const Syntax& syntax, const std::vector<Given>& given);

// Rejects a given name that the model never uses.
void require_used(const Syntax& syntax, const std::vector<Given>& given);

}  // namespace torus::language
