// The library's public interface, installed as <torus/torus.hpp>. Every failure is a torus::Error.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "runs/results.hpp"

namespace torus {

// From a path, or else the shipped model of that name.
Model load_model(const std::string& path_or_name, Options options = {});

// A model in progress. It begins in round 0, and takes up its backend when first asked for a result.
class Run {
 public:
  explicit Run(const Model& model);
  // `options` may say how to run, and "rounds": the round to end in.
  static Run resume(const std::string& checkpoint, const Options& options = {});
  Run(Run&&) noexcept;
  Run& operator=(Run&&) noexcept;
  ~Run();

  // That many more rounds, or fewer if `until` holds. Gives the round reached.
  std::uint64_t advance(std::uint64_t rounds);

  // Goes on to the round that the model or its options name.
  Result complete(const Outputs& outputs = {});

  // Of the present round.
  Field field(const std::string& name);
  std::vector<double> record(const std::string& name);  // as Figure::values
  Result result();
  void save_checkpoint(const std::string& path);

 private:
  explicit Run(std::unique_ptr<class RunState> state);
  std::unique_ptr<class RunState> state_;
};

struct Speed {
  double ns_per_round = 0;         // the median over fresh allocations
  double ci_low = 0, ci_high = 0;  // its 95% interval
  std::string backend, device, flags;
};

// Verifies, then times, all in this process. `torus bench` also repeats over processes, and so its intervals
// are the ones to publish.
Speed benchmark(const Model& model);

}  // namespace torus
