// What the parent asks of its worker processes, and what they answer. All that is known about an unfinished
// measurement is in its journal, a folder with a page per worker, so that it can go on after any death.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "devices/machine.hpp"
#include "measure/row.hpp"
#include "measure/runs.hpp"
#include "measure/sweep.hpp"

namespace torus::measure {

// A trial is a point, whole or with parts of its round left out.
struct Order {
  std::string trial;
  Point point;
  Ablation without;
  int repeat = 0;  // 0: compile and verify; else time
  std::uint64_t seed = 1;
  bool rough = false;  // as in Method
};

// One for each order.
struct Answer {
  std::string trial;
  int repeat = 0;
  std::string status = "ok", reason;  // as in summary.csv; or "deferred", for a refusal that may pass
  Row facts;
  TimedRuns runs;
};

// One worker's share.
struct Assignment {
  std::vector<Order> orders;
  std::string page;   // the file that it answers in; with no orders, the answer is its machine
  bool alone = true;  // no other worker competes for the machine
};

void write_assignment(const std::filesystem::path& path, const Assignment& assignment);
Assignment read_assignment(const std::filesystem::path& path);

void append_answer(const std::filesystem::path& page, const Answer& answer);

// Passes over a line that a dying worker left unfinished.
std::vector<Answer> read_answers(const std::filesystem::path& page);

void write_machine(const std::filesystem::path& path, const Machine& machine);
Machine read_machine(const std::filesystem::path& path);

}  // namespace torus::measure
