// What the host passes to every tuned kernel, and in which order. Both sides compile this file.
#pragma once

#include "kernels/common/sizes.cuh"
#include "numerics/summaries.hpp"

namespace torus::kernel {

struct Status {
  u64 rounds_before;  // added to Arguments::round; a graph's launches cannot be given new arguments
  u32 nonfinite;      // a field held an infinity or NaN
  u32 lost_message;   // a wait gave up
  u32 out_of_room;    // the kernel wanted more workspace than the host reserved
};

// Buffers hold one field after another, `stride` values apart.
struct Arguments {
  void* in;
  void* out;
  const void* fixed;           // what no round changes
  void* saves;                 // fields that the user asked for
  double* figures;             // records, per copy
  math::FieldSurvey* surveys;  // per field
  u64* bins;                   // histograms, per copy
  u64* stopped_in;             // per copy: the round in which `until` held, or 0
  char* workspace;             // all zeros before the first round
  Status* status;
  u64 seed;
  u64 round;          // the number of the round whose turn is 0
  u32 rounds;         // how many to run
  u32 figures_apart;  // from one round's to the next's; 0 keeps only the last
  // For kernels that are launched once per exchange.
  u32 turn;  // rounds since the workspace was cleared
  int stage;
  u64 first_block;  // long stages are launched in slices
  i64 hop;          // from 0: this step of the summaries that `stage` awaits, in place of the stage itself
};

// Where nodes live in memory, a round is a few sweeps over it, each from one buffer to the other. Stage p
// runs phase p. One more stage, `exchanges + 1`, runs a round's last phase and the next round's first, so
// that there is one sweep per exchange. The first round of a launch must enter, and the last must leave.
template <class Run>
TORUS_INLINE void stages_of_round(int exchanges, bool enters, bool leaves, Run&& run) {
  for (int stage = enters || exchanges == 0 ? 0 : 1; stage <= exchanges; ++stage)
    run(stage == exchanges && stage > 0 && !leaves ? stage + 1 : stage);
}

}  // namespace torus::kernel
