// How much room things take. The host reserves by these rules, and the kernels take by them.


namespace torus::kernel {

using math::i64;
using math::u32;
using math::u64;
using math::u8;

constexpr int warp_size = 32;

TORUS_INLINE constexpr i64 round_up(i64 count, i64 unit) { return (count + unit - 1) / unit * unit; }

// Values from one field of a buffer to the next, so that each starts on a cache line.
TORUS_INLINE constexpr i64 field_stride(i64 nodes) { return round_up(nodes, 64); }

// What a piece of the workspace takes.
TORUS_INLINE constexpr i64 shared_room(i64 bytes) { return round_up(bytes, 16); }
TORUS_INLINE constexpr i64 global_room(i64 bytes) { return round_up(bytes, 256); }

// An exchange buffer's epochs take turns at this many sides, so that a quick thread can write the next values
// while a slow one still reads the last. Mailboxes and clusters may have more.
constexpr int two_sides = 2;

// A tile's edge is a slab at each end of each axis that is cut. Its nodes take whole cache lines. However
// far a read goes, the two slabs are at most the tile.
TORUS_INLINE constexpr i64 slab_depth(i64 radius, i64 side) {
  return 2 * radius < side ? radius : (side + 1) / 2;
}
TORUS_INLINE constexpr i64 nodes_in_slabs(i64 tile_nodes, i64 side, i64 deep) {
  return 2 * deep * (tile_nodes / side);
}
TORUS_INLINE constexpr i64 edge_room(i64 nodes) { return round_up(nodes, 16); }

// A mailbox has a tag beside each 32 bits of a value.
TORUS_INLINE constexpr i64 letter_bytes(i64 value_bytes) { return 2 * round_up(value_bytes, 4); }

constexpr i64 split_sum_bytes = 16;

// In a cluster, a few warps are quicker each sending its own total than meeting twice.
TORUS_INLINE constexpr int senders_in_block(int warps) { return warps <= 8 ? warps : 1; }
TORUS_INLINE constexpr i64 pushed_bytes(i64 total_bytes) { return round_up(total_bytes, 16); }

// While one atomic tally fills, slow blocks may still read the last, and the next is cleared. The exact sum
// has a word for each of its places.
constexpr int tally_sides = 3;
TORUS_INLINE constexpr int tally_words(i64 total_bytes) { return total_bytes > 8 ? 96 : 2; }

constexpr int cpu_cache_line = 64;  // bytes; each CPU thread's total has one of its own

}  // namespace torus::kernel
