// Which thread holds which nodes.
//
// The torus is cut into tiles. A group of threads works on a tile, and each thread on a register tile, whose
// nodes are its cells. A group is a whole block, except that tori of one warp each share a block. Threads
// beyond the torus's edge keep running, since shuffles and barriers need them, but own nothing.


namespace torus::kernel {

constexpr u32 all_lanes = 0xffffffff;

TORUS_CONSTANT Vec threads = config.threads, register_tile = config.register_tile, halo = config.halo;
constexpr int cells = volume(register_tile);
constexpr int group_threads = round_up(volume(threads), warp_size);
constexpr int group_warps = group_threads / warp_size;
TORUS_CONSTANT Vec tile_size = threads * register_tile;
TORUS_CONSTANT Vec owned_size = tile_size - halo - halo;  // the halo repeats other tiles' nodes, for --halo
TORUS_CONSTANT Vec tiles = {(extent.x + owned_size.x - 1) / owned_size.x,
                            (extent.y + owned_size.y - 1) / owned_size.y,
                            (extent.z + owned_size.z - 1) / owned_size.z};
constexpr bool stays_in_registers = config.linking == Linking::across_tiles;

// Brings a position back onto the torus. It may lie up to `beyond` outside.
TORUS_INLINE Coord wrap(Coord position, Coord side, Coord beyond) {
  if (side < beyond) return modulo(position, side);
  return position < 0 ? position + side : position >= side ? position - side : position;
}

TORUS_INLINE Vec wrap(Vec p) {
  constexpr Vec beyond = tile_size + config.radius;
  return {wrap(p.x, extent.x, beyond.x), wrap(p.y, extent.y, beyond.y), wrap(p.z, extent.z, beyond.z)};
}

// Whether the position lies past an edge that has no link.
TORUS_INLINE bool is_cut_off(Vec p) {
  return (!config.wraps.x && Index(p.x) >= Index(extent.x)) ||
         (!config.wraps.y && Index(p.y) >= Index(extent.y)) ||
         (!config.wraps.z && Index(p.z) >= Index(extent.z));
}

TORUS_INLINE Vec divide(Vec a, Vec b) {
  return {Coord(Index(a.x) / Index(b.x)), Coord(Index(a.y) / Index(b.y)), Coord(Index(a.z) / Index(b.z))};
}

// As many neighbouring values as one aligned access of at most 16 bytes can move.
TORUS_INLINE constexpr int widest_pack(int width) {
  return register_tile.x % width == 0 && extent.x % width == 0 && halo.x % width == 0
             ? width
             : widest_pack(width / 2);
}

template <class T>
struct alignas(widest_pack(16 / sizeof(T)) * sizeof(T)) Pack {
  static constexpr int width = widest_pack(16 / sizeof(T));
  T value[width];
};

// Waits for the other threads of the group.
TORUS_INLINE void group_sync() {
  if constexpr (group_warps == 1) {
    __syncwarp();
  } else {
    __syncthreads();
  }
}

// The value that another lane of this warp passes to the same call. Only the lane's low five bits count.
template <class T>
TORUS_INLINE T shuffle(const T& value, int lane) {
  auto words = recast<WordsOf<T>>(value);
  for_each<WordsOf<T>::count>([&](auto k) { words.word[k] = __shfl_sync(all_lanes, words.word[k], lane); });
  return recast<T>(words);
}

// A thread among those of one copy of the torus, which `groups` groups work on.
struct ThreadId {
  u32 copy, group;
  int thread;  // its rank in the group

  TORUS_INLINE static ThreadId in_block(u64 block) {
    const u64 group =
        config.groups_per_block == 1 ? block : block * config.groups_per_block + threadIdx.x / group_threads;
    const bool is_alone = config.copies == 1 && config.groups_per_block == 1;
    return {u32(is_alone ? 0 : group / config.groups), u32(is_alone ? group : group % config.groups),
            int(config.groups_per_block == 1 ? threadIdx.x : threadIdx.x % group_threads)};
  }
  TORUS_INLINE int warp() const { return u32(thread) / warp_size; }
  TORUS_INLINE int lane() const { return u32(thread) % warp_size; }
};

// Calls body(self) for each group that this block stands for: more than one if they would not all fit.
template <class Body>
TORUS_INLINE void for_each_group(const Arguments& args, Body&& body) {
  if constexpr (u64{config.copies} * config.groups == config.blocks) {
    body(ThreadId::in_block(blockIdx.x));
  } else if constexpr (!config.is_persistent) {
    if (args.first_block + blockIdx.x < u64{config.copies} * config.groups)
      body(ThreadId::in_block(args.first_block + blockIdx.x));
  } else {
    for (u64 block = blockIdx.x; block < u64{config.copies} * config.groups; block += config.blocks) {
      body(ThreadId::in_block(block));
      __syncthreads();
    }
  }
}

// Where a node is held.
struct Owner {
  u32 tile;
  int thread, cell;

  TORUS_INLINE static Owner of(Vec node) {
    const Vec tile = divide(node, owned_size), inside = node - tile * owned_size + halo;
    const Vec thread = divide(inside, register_tile);
    return {u32(index_in(tiles, tile)), int(index_in(threads, thread)),
            int(index_in(register_tile, inside - thread * register_tile))};
  }
};

// A thread's place in one tile.
struct ThreadPosition : ThreadId {
  u32 tile;
  Vec corner;  // the tile's first owned node
  Vec place;   // among the group's threads

  TORUS_INLINE ThreadPosition(const ThreadId& self, u32 tile_number)
      : ThreadId(self),
        tile(tile_number),
        corner(place_in(tiles, tile_number) * owned_size),
        place(place_in(threads, is_padding() ? 0 : thread)) {}

  // A thread that only fills up the last warp.
  TORUS_INLINE bool is_padding() const {
    return group_threads > volume(threads) && thread >= int(volume(threads));
  }

  // Positions are not yet wrapped.
  TORUS_INLINE Vec origin() const { return corner - halo + place * register_tile; }
  TORUS_INLINE Vec position(int cell) const { return origin() + place_in(register_tile, cell); }

  TORUS_INLINE Node node(int cell) const {
    const Vec at = tiles_are_exact() ? position(cell) : wrap(position(cell));
    if (!tiles_are_exact()) return {at, index_in(extent, at), copy};
    // A compiler that knew the origin's low bits would not see that x + y is the same along a diagonal.
    const Vec first = {pinned(origin().x), pinned(origin().y), pinned(origin().z)};
    return {first + place_in(register_tile, cell), index_in(extent, at), copy};
  }

  // Whether the cell lies at most `margin` outside the nodes that the tile owns; inside them, if negative.
  TORUS_INLINE bool is_within(int cell, Vec margin) const {
    const Vec inside = place * register_tile + place_in(register_tile, cell) - halo, left = extent - corner;
    const auto along = [](Coord at, Coord by, Coord side, Coord owned, Coord rest) {
      return at >= -by && at < (side % owned != 0 && rest < owned ? rest : owned) + by;
    };
    return along(inside.x, margin.x, extent.x, owned_size.x, left.x) &&
           along(inside.y, margin.y, extent.y, owned_size.y, left.y) &&
           along(inside.z, margin.z, extent.z, owned_size.z, left.z);
  }
  TORUS_INLINE bool owns(int cell) const {
    return !is_padding() && (tiles_are_exact() || is_within(cell, {0, 0, 0}));
  }
  TORUS_INLINE bool is_in_halo(int cell) const {
    return !is_padding() && !owns(cell) && is_within(cell, halo);
  }
  // Whether it owns the cell, and another tile within `distance` may want it.
  TORUS_INLINE bool shows(int cell, Vec distance) const {
    return owns(cell) && !is_within(cell, Vec{0, 0, 0} - distance);
  }

 private:
  // They have no halo, and none overhangs the torus.
  TORUS_INLINE static constexpr bool tiles_are_exact() {
    return u64{volume(tiles)} * volume(tile_size) == nodes;
  }
};

// The tiles that a group takes in turn. Where the groups make whole planes, each climbs a stretch of one
// column, so that it still has the planes behind it, in registers or in its L1 cache.
struct Turns {
  static constexpr u32 plane = tiles.x * tiles.y, sections = config.groups / plane;
  static constexpr bool climbs = tiles.z > 1 && config.groups % plane == 0;
  static constexpr u32 step = climbs ? plane : config.groups;
  u32 first, end;

  TORUS_INLINE static Turns of(u32 group) {
    if constexpr (!climbs) return {group, u32(volume(tiles))};
    const auto bottom = [](u32 section) { return u32(u64{section} * tiles.z / room_for(sections)) * plane; };
    return {bottom(group / plane) + group % plane, bottom(group / plane + 1)};
  }
};

// Calls body(me) for each of them, and before that ahead(me) for the one after it.
template <class Body, class Ahead>
TORUS_INLINE void for_each_tile(const ThreadId& self, Body&& body, Ahead&& ahead) {
  if constexpr (volume(tiles) == config.groups) {
    body(ThreadPosition(self, self.group));
  } else {
    const Turns turns = Turns::of(self.group);
    // Said in this way, the compiler sees that a climb's addresses within a plane stay the same.
    const auto position = [&](u32 tile) {
      ThreadPosition me(self, Turns::climbs ? turns.first : tile);
      if constexpr (Turns::climbs) me.tile = tile, me.corner.z = tile / Turns::plane * owned_size.z;
      return me;
    };
    for (u32 tile = turns.first; tile < turns.end; tile += Turns::step) {
      if (tile + Turns::step < turns.end) ahead(position(tile + Turns::step));
      body(position(tile));
    }
  }
}

template <class Body>
TORUS_INLINE void for_each_tile(const ThreadId& self, Body&& body) {
  for_each_tile(self, body, [](const ThreadPosition& /*next*/) {});
}

}  // namespace torus::kernel
