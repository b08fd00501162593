// A field's range and hash, which torus reports after a run. Only the kernel of a run's last round has this.
#pragma once

#include "numerics/summaries.hpp"

TORUS_OUTLINE void survey(torus::math::FieldSurvey* all, bool has_node, double value,
                          unsigned long long node) {
  torus::math::FieldSurvey mine{};
  if (has_node) mine.add(value, node);
  for (int flip = 16; flip > 0; flip /= 2) {
    const auto other = [flip](unsigned long long word) { return __shfl_xor_sync(0xffffffff, word, flip); };
    mine.merge({{other(mine.lowest.word)},
                {other(mine.highest.word)},
                {other(mine.hash.word)},
                {other(mine.nonfinite.word)}});
  }
  if (threadIdx.x % 32 != 0) return;
  atomicMax(&all->lowest.word, mine.lowest.word);
  atomicMax(&all->highest.word, mine.highest.word);
  atomicAdd(&all->hash.word, mine.hash.word);
  atomicMax(&all->nonfinite.word, mine.nonfinite.word);
}
