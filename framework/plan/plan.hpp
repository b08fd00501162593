// A computation cut into phases, with one exchange between each two.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/field.hpp"
#include "plan/graph.hpp"

namespace torus {

// A value and where it goes: a buffer's number, or a histogram's first bin.
struct Output {
  int target = 0;
  ValueId value = 0;
};

// What a plan must work out.
struct Goals {
  std::vector<ValueId> state;    // the carried fields that it leaves
  std::vector<Output> saves;     // whole fields
  std::vector<Output> surveys;   // their ranges and hashes
  std::vector<ValueId> figures;  // one number per copy
  std::vector<Output> bins;      // histograms
  int bin_count = 0;
  std::vector<ValueId> checks;  // must be finite
  std::optional<ValueId> stop;

  std::vector<ValueId*> all();
};

struct NeighbourRead {
  int slot = 0;
  Vec offset;

  auto operator<=>(const NeighbourRead&) const = default;
};

// What a node does between two exchanges. It keeps values across an exchange in numbered slots.
struct Phase {
  // Arriving.
  std::vector<ValueId> inputs;       // by slot
  std::vector<ValueId> neighbours;   // Kind::neighbour values
  std::vector<NeighbourRead> reads;  // where each of those is
  std::vector<ValueId> scattered;    // Kind::scattered values
  // Leaving.
  std::vector<ValueId> outputs;          // by slot
  int first_summary = 0, summaries = 0;  // it gives terms to these of Plan::summaries
  std::vector<ValueId> scatters;         // it sends the shares of these
  std::vector<Output> saves, surveys, bins;
  std::vector<ValueId> checks;
};

struct Plan {
  Size size;
  std::int64_t copies = 1;
  Precision precision = Precision::f64;

  Graph graph;
  Goals goals;
  std::vector<Phase> phases;  // the last also gives the figures and `stop`
  std::vector<ValueId> summaries;
  int fixed_buffers = 0;

  int exchanges() const { return static_cast<int>(phases.size()) - 1; }
  int slots() const;
  int scatter_slots() const;
  // How far a round reaches: a rim this deep is spoilt by each round without an exchange.
  Vec reach() const;
  // The values that phase `index` hands on or puts out.
  std::vector<ValueId> results_of(int index) const;
  // Those and all that they need in that phase, in order.
  std::vector<ValueId> work_of(int index) const;
};

// Places the exchanges that plan.goals need, as early as possible and so as few, and fills in the phases.
void cut_into_phases(Plan& plan, int state_slots);

}  // namespace torus
