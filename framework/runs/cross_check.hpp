// Holding many backends and choices against `reference`, which runs only once.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runs/request.hpp"

namespace torus {

struct Check {
  enum class Status { ok, failed, skipped };

  std::string backend;
  std::string flags;   // the options that set it apart from the others
  std::string device;  // empty if it never came to run
  bool emulated = false;
  Status status = Status::skipped;
  std::string detail;  // what was shown, what differs, or why it cannot run
};

class CrossCheck {
 public:
  // Options from how_options() may hold comma lists, and backend, sync and summary may be "all". Without a
  // backend it takes them all. Without a GPU it emulates the kernels.
  explicit CrossCheck(const Request& request);

  const Job& job() const { return job_; }
  const std::string& why_emulated() const { return why_emulated_; }  // empty unless that was its own decision

  // Reports each check as it ends. Then fails if any did, and refuses if what was asked could not be checked.
  void run(const std::function<void(const Check&)>& report) const;

 private:
  Job job_;
  std::vector<Settings> combinations_;
  std::vector<std::string> varied_;  // the options that were given several values
  bool about_kernels_ = false;       // an option was given that only they obey
  std::string why_emulated_;
};

}  // namespace torus
