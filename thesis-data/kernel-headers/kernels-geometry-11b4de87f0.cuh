// Which thread holds which nodes.
//
// The torus is cut into tiles. A team of threads works on a tile, and each thread on a patch of its nodes,
// called cells. A team is a whole block, except that tori of one warp each share a block. Threads beyond the
// torus's edge keep running, since shuffles and barriers need them, but own nothing.


namespace torus::kernel {

constexpr int warp_size = 32;
constexpr u32 all_lanes = 0xffffffff;

constexpr int cells = volume(patch);
constexpr int team_threads = (volume(threads) + warp_size - 1) / warp_size * warp_size;
constexpr int team_warps = team_threads / warp_size;
constexpr Vec tile_size = threads * patch;
constexpr Vec owned_size = tile_size - rim - rim;  // the rim repeats other tiles' nodes, for --halo
constexpr Vec tiles = {(extent.x + owned_size.x - 1) / owned_size.x,
                       (extent.y + owned_size.y - 1) / owned_size.y,
                       (extent.z + owned_size.z - 1) / owned_size.z};

// Brings a position back onto the torus. It may lie `overhang` outside, and a neighbour's distance more.
TORUS_INLINE Coord wrap(Coord position, Coord side, Coord overhang) {
  constexpr Coord farthest_neighbour = 8;
  if (side < overhang + farthest_neighbour) return modulo(position, side);
  return position < 0 ? position + side : position >= side ? position - side : position;
}
TORUS_INLINE Vec wrap(Vec p) {
  return {wrap(p.x, extent.x, tile_size.x), wrap(p.y, extent.y, tile_size.y),
          wrap(p.z, extent.z, tile_size.z)};
}

TORUS_INLINE Vec divide(Vec a, Vec b) {
  return {Coord(Index(a.x) / Index(b.x)), Coord(Index(a.y) / Index(b.y)), Coord(Index(a.z) / Index(b.z))};
}

// Waits for the other threads of the team.
TORUS_INLINE void team_sync() {
  if constexpr (team_warps == 1) {
    __syncwarp();
  } else {
    __syncthreads();
  }
}

// A thread among those of one copy of the torus, which `members` teams work on.
struct Worker {
  u32 copy, member;
  int thread;

  TORUS_INLINE static Worker in_block(u64 block) {
    const u64 team = teams == 1 ? block : block * teams + threadIdx.x / team_threads;
    const bool is_alone = copies == 1 && teams == 1;
    return {u32(is_alone ? 0 : team / members), u32(is_alone ? team : team % members),
            int(teams == 1 ? threadIdx.x : threadIdx.x % team_threads)};
  }
  TORUS_INLINE int warp() const { return u32(thread) / warp_size; }
  TORUS_INLINE int lane() const { return u32(thread) % warp_size; }
};

// Calls body(worker) for each team that this block stands for: more than one if they would not all fit.
template <class Body>
TORUS_INLINE void for_each_worker(const Arguments& args, Body&& body) {
  if constexpr (u64{copies} * members == blocks) {
    body(Worker::in_block(blockIdx.x));
  } else if constexpr (!is_persistent) {
    if (args.first_block + blockIdx.x < u64{copies} * members)
      body(Worker::in_block(args.first_block + blockIdx.x));
  } else {
    for (u64 block = blockIdx.x; block < u64{copies} * members; block += blocks) {
      body(Worker::in_block(block));
      __syncthreads();
    }
  }
}

// Where a node is held.
struct Owner {
  u32 tile;
  int thread, cell;

  TORUS_INLINE static Owner of(Vec node) {
    const Vec tile = divide(node, owned_size), inside = node - tile * owned_size + rim;
    const Vec thread = divide(inside, patch);
    return {u32(index_in(tiles, tile)), int(index_in(threads, thread)),
            int(index_in(patch, inside - thread * patch))};
  }
};

// A worker's place in one tile.
struct Seat : Worker {
  u32 tile;
  Vec corner;  // the tile's first owned node
  Vec place;   // among the team's threads

  TORUS_INLINE Seat(const Worker& worker, u32 tile_number)
      : Worker(worker),
        tile(tile_number),
        corner(place_in(tiles, tile_number) * owned_size),
        place(place_in(threads, is_padding() ? 0 : thread)) {}

  // A thread that only fills up the last warp.
  TORUS_INLINE bool is_padding() const {
    return team_threads > volume(threads) && thread >= int(volume(threads));
  }

  // Positions are not yet wrapped.
  TORUS_INLINE Vec origin() const { return corner - rim + place * patch; }
  TORUS_INLINE Vec position(int cell) const { return origin() + place_in(patch, cell); }

  TORUS_INLINE Node node(int cell) const {
    const Vec at = halo == 1 && !overhangs() ? position(cell) : wrap(position(cell));
    return {at, index_in(extent, at), copy};
  }

  // Whether the cell lies at most `margin` outside the nodes that the tile owns; inside them, if negative.
  TORUS_INLINE bool is_within(int cell, Vec margin) const {
    const Vec inside = place * patch + place_in(patch, cell) - rim, left = extent - corner;
    const auto along = [](Coord at, Coord by, Coord side, Coord owned, Coord rest) {
      return at >= -by && at < (side % owned != 0 && rest < owned ? rest : owned) + by;
    };
    return along(inside.x, margin.x, extent.x, owned_size.x, left.x) &&
           along(inside.y, margin.y, extent.y, owned_size.y, left.y) &&
           along(inside.z, margin.z, extent.z, owned_size.z, left.z);
  }
  TORUS_INLINE bool owns(int cell) const {
    return !is_padding() && ((halo == 1 && !overhangs()) || is_within(cell, {0, 0, 0}));
  }
  TORUS_INLINE bool is_in_rim(int cell) const { return !is_padding() && !owns(cell) && is_within(cell, rim); }
  // Whether it owns the cell, and another tile within `distance` may want it.
  TORUS_INLINE bool shows(int cell, Vec distance) const {
    return owns(cell) && !is_within(cell, Vec{0, 0, 0} - distance);
  }

 private:
  TORUS_INLINE static constexpr bool overhangs() { return volume(tiles * owned_size) != nodes; }
};

// Calls body(seat) for each tile that the worker takes in turn.
template <class Body>
TORUS_INLINE void for_each_tile(const Worker& worker, Body&& body) {
  if constexpr (volume(tiles) == members) {
    body(Seat(worker, worker.member));
  } else {
    for (u32 tile = worker.member; tile < volume(tiles); tile += members) body(Seat(worker, tile));
  }
}

}  // namespace torus::kernel
