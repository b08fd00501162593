// Getting orders answered by worker processes, whatever befalls them, and keeping the answers.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/descriptor.hpp"
#include "measure/journal.hpp"
#include "measure/worker.hpp"

namespace torus::measure {

// By trial, in the order given.
using Evidence = std::map<std::string, std::vector<Answer>>;

class Dispatcher {
 public:
  // Opens the journal in `folder`, and takes up the answers that it holds unless `afresh`. Rejects a journal
  // that is in use, or was begun under another `identity`: that of the machine and the program.
  Dispatcher(std::filesystem::path folder, const std::string& identity, bool afresh, Launcher launch);

  // Runs one worker per queue, side by side. A worker that dies loses one order, and another takes the rest.
  void dispatch(const std::vector<std::vector<Order>>& queues);

  const Evidence& evidence() const { return evidence_; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::vector<Answer> work_through(std::vector<Order> orders, bool alone);
  std::filesystem::path fresh_page();
  void take_up(std::vector<Answer> answers);

  std::filesystem::path folder_;
  Launcher launch_;
  Descriptor lock_;
  std::atomic<int> pages_ = 0;
  Evidence evidence_;
};

}  // namespace torus::measure
