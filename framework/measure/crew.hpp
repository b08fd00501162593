// Sharing the work of compiling and verifying among workers that run side by side.
#pragma once

#include <vector>

#include "devices/machine.hpp"
#include "measure/subject.hpp"

namespace torus::measure {

// A trial that is yet to be compiled and verified.
struct Chore {
  const Subject* subject;
  Part part;
};

struct Crew {
  int workers = 1;
  double spare_bytes = 0;  // for bulky tori, on the host and on each GPU

  bool must_be_alone(const Subject& subject) const;

  // A queue per worker that has work. It leaves out the chores that must be alone.
  std::vector<std::vector<Chore>> share_out(const std::vector<Chore>& chores) const;
};

Crew crew_of(const Machine& machine);

// Points of one job then follow each other, and so share one run of their oracle.
void sort_by_job(std::vector<Chore>& chores);

}  // namespace torus::measure
