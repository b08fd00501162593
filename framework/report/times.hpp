// Times in the unit that fits them. They are stored, and given by macros, in nanoseconds.
#pragma once

#include <string>

namespace torus::report {

struct TimeUnit {
  std::string name;
  double ns = 1;

  std::string number(double time_ns) const;  // rounded for a reader
};

// Nanoseconds up to four digits, since the backends differ in the third; then the unit that needs at most
// three.
TimeUnit unit_for(double ns);

std::string duration(double ns);                           // "2,356 ns", "18.4 µs"
std::string duration(double ns, double low, double high);  // "18.4 µs (15.9–23.9)"

// Whether that column of summary.csv holds a round's time or a part of it.
bool is_round_time(const std::string& column);

}  // namespace torus::report
