// The cost model's numbers. Registers were fitted to what ptxas reports for the shipped models. Cycles,
// shares and times were fitted so that the model orders layouts as `torus bench` does on an H100 and an H200.
#pragma once

namespace torus::coefficient {

// Instructions.
constexpr double per_summary_term = 8, per_surveyed_field = 30;
constexpr double with_slow_functions = 40;  // a round of more than this probably divides or calls one

constexpr double operations_in_cache = 2000;  // a longer loop waits for its own instructions
constexpr double fetched_in_sweep = 0.5;      // whose warps take turns anyway

// Registers of a thread.
constexpr double base_registers = 24;  // addresses, counters and scratch
constexpr double for_any_summary = 12, per_summary = 6, per_summed_cell = 2;
constexpr double cells_at_once = 4, alive_in_base = 3, alive_in_function = 5;  // the last two are values
constexpr double per_crossing_ghost = 0.5, per_mailed_word = 2;
constexpr double share_of_ghosts_held = 0.5;  // where all come from the tile, and so are used as they come
// The margins that keep a default from spilling on any backend: of a tile that stays, and of one that is
// reloaded.
struct Margin {
  double per_ghost, for_slow_functions, factor;
};
constexpr Margin staying{6.5, 24, 1.3}, reloaded{3.5, 0, 1.15};

// Cycles of an SM, per warp and 32-bit word.
constexpr double per_shuffle = 1.5, per_shared_link = 2,
                 per_mixed_link = 3.5;  // the last is now one, now the other
constexpr double per_spill = 2, per_ragged_cell = 16;
constexpr double spills_in_l1 =
    32768;  // bytes of an SM's; each further such amount makes all cost as much again
constexpr double per_crossing = 3, per_mailed_crossing = 12;  // per value
// Cycles that a round takes however few warps there are.
constexpr double latency_per_exchange = 60, latency_per_operation = 4, issue_per_move = 4;
constexpr double summary_latency = 800, summary_latency_per_warp = 80, most_summing_warps = 8;
constexpr double per_ring_halving = 150,
                 per_ring_piece = 600;  // not fitted: a merge with a barrier, and one with a load from L2
constexpr double renewed_bytes_per_cycle = 24;  // of a resident tile's halo

// Nanoseconds that an exchange takes besides its sync's own wait.
constexpr double per_edge_value = 0.1, per_block = 0.2, per_polled_block = 12;

// Shares.
constexpr double not_overlapped = 0.3;    // of the lesser of two kinds of work
constexpr double halo_from_memory = 0.3;  // the rest of what is loaded twice comes from the L2 cache
constexpr double usable_l2 = 0.5;
constexpr double l2_bandwidth = 1.5, sweep_bandwidth = 0.85,
                 streaming_bandwidth = 0.75;  // of the memory's peak
constexpr double per_link_in_memory = 0.05,
                 sideways_link = 4;            // the second counts for that many, in wasted lines
constexpr double per_word_past_a_pack = 0.05;  // of a thread's row
constexpr double unaligned_factor = 1.25, narrow_factor = 1.1, lone_block_factor = 1.05;
constexpr double wasted_words_per_row = 8, threads_for_half_bandwidth = 96;  // of a tile's row, and of an SM
constexpr double loading_beside_compute = 0.8,
                 loading_before_compute = 0.5;  // of a temporal pass's memory time
// A streaming tile overlaps its rounds' arithmetic, but has few warps, and its barriers cost more.
constexpr double streaming_f64 = 0.6, streaming_f32 = 1.2;  // of the cycles of its arithmetic
constexpr double streaming_stalls = 4, streaming_barriers = 1.1;

}  // namespace torus::coefficient
