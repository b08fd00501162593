// The order of work: all points are compiled and verified, several at a time, and then timed in passes. Each
// pass is a fresh process that takes the points still in need in a fresh random order.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/crew.hpp"
#include "measure/dispatcher.hpp"
#include "measure/method.hpp"
#include "measure/subject.hpp"

namespace torus::measure {

class Campaign {
 public:
  // Subjects with the same key are measured once. Up to `ranked_together` of them share a table.
  Campaign(const std::vector<Subject>& subjects, Method method, std::size_t ranked_together,
           Dispatcher& dispatcher);

  void prepare(const Crew& crew);

  // The subjects that need another repeat.
  std::vector<const Subject*> unsettled() const;
  void time_one_pass();

  // Why it needs no more repeats, or nothing if it does.
  std::optional<std::string> settled(const Subject& subject) const;

  int passes() const { return passes_; }

 private:
  std::vector<Chore> unprepared(bool ablations) const;
  void dispatch(const std::vector<std::vector<Chore>>& queues);
  Order order_for(const Chore& chore) const;
  Findings findings(const Subject& subject, const std::string& part = whole_round) const;

  std::map<std::string, Subject> subjects_;
  Method method_;
  int least_repeats_;
  Dispatcher& dispatcher_;
  int passes_ = 0;
  double timing_seconds_ = 0;
};

}  // namespace torus::measure
