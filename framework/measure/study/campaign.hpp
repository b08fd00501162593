// The order of work: all cases are compiled and verified, several at a time, and then timed in passes. Each
// pass is a fresh process that takes the cases still in need in a fresh random order.
#pragma once

#include "measure/workers/pool.hpp"

namespace torus::measure {

class Campaign {
 public:
  // Cases with the same key are measured once. Up to `ranked_together` of them share a table.
  Campaign(const std::vector<BenchmarkCase>& cases, Method method, std::size_t ranked_together,
           WorkerPool pool, Journal& journal);

  void prepare();

  bool needs_repeat(const BenchmarkCase& bench) const;
  std::size_t cases_left() const;
  void time_one_pass();
  int passes() const { return passes_; }

  // The row of a case that needs no more repeats.
  Row conclude(const BenchmarkCase& bench) const;

 private:
  Queue unprepared(bool ablations) const;
  WorkerTask task_for(const BenchmarkCase& bench, Part part) const;
  bool can_be_timed(const BenchmarkCase& bench, Part part) const;
  std::vector<Part> ablations_of(const BenchmarkCase& bench) const;
  std::optional<StopReason> stop_reason(const RunsByRepeat& runs) const;

  std::map<std::string, BenchmarkCase> cases_;
  Method method_;
  int least_repeats_;
  WorkerPool pool_;
  Journal& journal_;
  int passes_;
  double timing_seconds_ = 0;
};

}  // namespace torus::measure
