// What the parent asks of its worker processes, and what they answer. All that is known about an unfinished
// measurement is in its journal, a folder with a log per worker, so that it can go on after any death.
#pragma once

#include <atomic>

#include "core/descriptor.hpp"
#include "measure/sweep/cases.hpp"

namespace torus::measure {

struct WorkerTask {
  std::string key;  // of its benchmark case
  Part part = Part::whole;
  Point point;
  Row row;  // for the worker to fill in
  Demand demand;
  int repeat = 0;  // 0: compile and verify; else time
  std::uint64_t seed = 1;
  bool rough = false;  // as in Method
};

struct TaskResult {
  std::string key;
  Part part = Part::whole;
  int repeat = 0;
  Row row;
  TimedRuns runs;
  bool deferred = false;  // it was refused, but might not be with the machine to itself
};

// One worker's share.
struct Batch {
  std::vector<WorkerTask> tasks;
  std::string log;    // the file that it answers in; with no tasks, the answer is its machine
  bool alone = true;  // no other worker competes for the machine
};

void write_batch(const std::filesystem::path& path, const Batch& batch);
Batch read_batch(const std::filesystem::path& path);

void append_result(const std::filesystem::path& log, const TaskResult& result);
std::vector<TaskResult> read_log(const std::filesystem::path& log);  // less a line that was left unfinished

void write_machine(const std::filesystem::path& path, const Machine& machine);
Machine read_machine(const std::filesystem::path& path);

// What the results on one part of one case come to.
struct Measurement {
  Row row;
  RunsByRepeat runs;
  std::vector<double> setup_seconds;
};

class Journal {
 public:
  // Takes up the results that `folder` holds. Rejects a journal that is in use, or was begun under another
  // `identity`: that of the machine and the program. A study that overwrites names itself in `overwrite`, and
  // then drops any journal but its own.
  Journal(std::filesystem::path folder, const std::string& identity, const std::string& overwrite);

  void take_up(const std::vector<TaskResult>& results);
  std::filesystem::path fresh_log();

  const Measurement* find(const std::string& key, Part part) const;  // null until it has been prepared
  bool empty() const { return measurements_.empty(); }
  int last_repeat() const { return last_repeat_; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  Descriptor lock_;
  std::atomic<int> logs_ = 0;
  std::map<std::pair<std::string, Part>, Measurement> measurements_;
  int last_repeat_ = 0;
};

}  // namespace torus::measure
