// All that the generator tells a tuned kernel. It defines `config`, `stages` and `legs`, and specialises the
// templates.


namespace torus::kernel {

struct Config {
  // The model.
  Vec extent{100, 100, 1};
  Vec wraps{1, 1, 1};   // 0 along an axis whose ends have no link
  Vec radius{0, 0, 0};  // of its farthest reads
  u32 copies = 1;
  int last_phase = 0;
  int stages = 1;                      // that a sweep can be asked for
  int slots = 1, scatter_slots = 0;    // values that a node keeps across an exchange, and sums of shares
  int slot_bytes = 8;                  // the most that a node has in a buffer, its sums of shares aside
  int fixed_buffers = 0;               // fields that no round changes
  int most_reads = 0, most_terms = 0;  // of a phase: of neighbours, and for summaries
  int ring_count = 0, most_rings = 0,
      ring_total_bytes = 0;  // summaries along an axis: in all, of a phase, the widest
  int summary_count = 0, figure_count = 0, survey_count = 0, histogram_count = 0, bin_count = 0;
  bool can_stop = false;  // by `until`

  // Under --ranks, `extent` is one rank's part of the whole torus, with its ghost cells.
  bool is_part = false;
  Vec whole{100, 100, 1}, ghost{0, 0, 0};
  Vec is_cut{0, 0, 0};

  // The layout.
  Vec threads{32, 8, 1};       // of a group
  Vec register_tile{1, 1, 1};  // of a thread
  Vec halo{0, 0, 0};           // on each side of a tile
  int depth = 1;               // rounds between two renewals of the halo
  Linking linking = Linking::across_tiles;
  u32 groups = 52, blocks = 52;  // of a copy, and of a launch
  int groups_per_block = 1, blocks_per_sm = 1, cpu_threads = 1;
  bool is_persistent = true;  // one launch runs many rounds
  int round_unrolling = 1;
  bool streams = false;
  int window_rows = 1, round_lag = 0;  // of a streaming tile, which falls that many rows behind in a round
  u64 shared_bytes = 0, global_bytes = 0;  // of the workspace

  // What follows from the policies.
  Route route = Route::shuffle;
  bool all_links_cross_blocks = false;  // the transport uses only global memory
  bool summary_is_atomic = false;
  bool pushes_totals = false;  // through a cluster, and waits for those in place of its barrier
  bool guesses_sums = false;   // tries tuned/summary/parts/split_sum.cuh before the exact sum
  bool bypass_l1 = false;
  int crossing_sides = two_sides;     // of the exchange buffers between blocks
  int leg_count = 0, most_flows = 1;  // of a summary by hops
  i64 hop_count = 0;

  // A breakdown times a round with one of these left out.
  bool with_waiting = true, with_transport = true, with_summary = true;
};

// A neighbour that a phase reads.
struct Read {
  int slot;
  Vec offset;
};

// A value that a thread needs from outside its own register tile.
struct Ghost {
  int slot;
  Vec position;                                // from the register tile's first node
  int cell;                                    // of the one that holds it, unless the torus ends inside one
  u64 readers;                                 // a bit for each cell that reads it
  bool only_waits;                             // nobody reads it; it makes two blocks wait for each other
  bool by_shuffle, by_shared, by_cross_block;  // the routes that any thread takes for it
  int shared_entry, crossing_entry;            // where in an exchange buffer its holder publishes it
};

// A value that every thread stores for others.
struct Published {
  int slot, cell;
};

// What a thread reads from others just before that phase, in a part for each width of value. C++ has no
// arrays of length 0.
template <int Phase, int Part = 0>
struct Stencil {
  static constexpr int value_bytes = sizeof(Slot), first_read = 0, first_ghost = 0;
  static constexpr int parts = 1, all_ghosts = 0;  // these four are of all parts
  static constexpr bool any_shared = false, any_crossing = false;
  static constexpr Coord radius_x = 0, radius_y = 0, radius_z = 0;
  static constexpr int read_count = 0, ghost_count = 0, shared_count = 0, crossing_count = 0;
  static constexpr int crossing_values = 0;    // of one group and epoch
  static constexpr int row_reach = 0;          // of a streaming tile
  static constexpr bool stays_in_warp = true;  // every link that stays in the tile does
  static constexpr Read reads[1] = {};
  static constexpr Ghost ghosts[1] = {};
  static constexpr int sources[1] = {};  // per cell and read: a ghost, or -1 - a cell of the thread's own
  static constexpr Published shared_cells[1] = {}, crossing_cells[1] = {};
};

// The same for a hop of a summary, numbered 2 * leg + flow.
template <int Number>
struct Hop : Stencil<0> {};

// What the legs of a summary take of the workspace, by the size of its total: each for itself, and in turn.
template <int Bytes>
struct HopRoom {
  static constexpr u64 far_shared = 0, far_global = 0, near_shared = 0, near_global = 0;
};

template <int Number>
struct Summarised {
  using Total = math::ExactSum;    // or another type of numerics/summaries.hpp
  static constexpr int phase = 0;  // that gives its terms
};

// A summary along an axis.
template <int Number>
struct RingSummarised {
  using Total = math::ExactSum;
  static constexpr int axis = 0, slot = 0;  // which holds its terms across the exchange
  static constexpr u64 cached_before = 0;  // on the CPU: results that a part keeps of the summaries before it
};


}  // namespace torus::kernel
