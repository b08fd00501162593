// When two sets of repeats may be called different.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace torus::measure {

using Repeats = std::vector<double>;  // a time from each process

// Repeats made in one sitting share the room's temperature and the machine's load, so they cannot vouch for
// a gap smaller than this.
constexpr double smallest_real_gap = 0.02;

struct Difference {
  double ratio = 1;        // the second median over the first
  double p_value = 1;      // corrected for all the comparisons made together
  bool real = false;       // the p-value is under 5%, the intervals are apart, and the gap is not too small
  int repeats_needed = 0;  // on each side, if with these repeats no gap could have been real; else 0
};

// The chance that any pair of equal configurations among these is called different is at most 5%.
std::vector<Difference> find_differences(const std::vector<std::pair<Repeats, Repeats>>& pairs);

struct Placing {
  std::size_t index = 0;
  int rank = 1;  // a new rank starts at a row that is really slower than the first row of the rank before
  int repeats_needed = 0;  // if it has too few to be told from some other row by any gap; else 0
};

// Fastest first.
std::vector<Placing> rank_by_time(const std::vector<Repeats>& rows);

// With fewer repeats than this, no gap however wide could be called real in a ranking of so many rows.
int repeats_to_rank(std::size_t rows);

}  // namespace torus::measure
