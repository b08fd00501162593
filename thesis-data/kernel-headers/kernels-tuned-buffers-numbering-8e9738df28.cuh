// Where in its group's exchange buffer a value lies that crosses between blocks. There are two ways to number
// them.


namespace torus::kernel {

struct Spot {
  int column, entry;
};

// For `global`, where any thread may be read: a column for each thread, and an entry for each cell that it
// shows.
template <class Stencil, bool ForAllThreads = config.all_links_cross_blocks>
class CrossingPlaces {
 public:
  static constexpr int columns = group_threads;

  TORUS_INLINE explicit CrossingPlaces(const ThreadPosition& /*me*/) {}

  TORUS_INLINE static ThreadId writer(const ThreadPosition& me) { return me; }
  TORUS_INLINE static bool is_read(const ThreadPosition& me, int cell) {
    return config.linking == Linking::within_tile || me.owns(cell);
  }
  TORUS_INLINE int entry_to_write(int number, Published /*published*/) const { return number; }
  TORUS_INLINE static Spot to_read(const ThreadPosition& /*me*/, const Link& link, Ghost ghost) {
    return {link.thread, ghost.crossing_entry + link.entry_shift};
  }
};

// For the others: one list of the nodes on the tile's edge, which takes far less room. A node
// in several of its slabs counts for the last axis.
template <class Stencil>
class CrossingPlaces<Stencil, false> {
 public:
  static constexpr int columns = 1;

  TORUS_INLINE explicit CrossingPlaces(const ThreadPosition& me) {
    for_each<cells>([&](auto cell) { own_[cell] = pinned(number(me.position(cell))); });
  }

  TORUS_INLINE static ThreadId writer(const ThreadPosition& me) { return {me.copy, me.group, 0}; }
  TORUS_INLINE static bool is_read(const ThreadPosition& me, int cell) {
    return me.shows(cell, {deep_x, deep_y, deep_z});
  }
  TORUS_INLINE int entry_to_write(int /*number*/, Published published) const {
    return published.slot * size + own_[published.cell];
  }
  // With one column, a step in either is the same. The entry is the part that the compiler knows.
  TORUS_INLINE static Spot to_read(const ThreadPosition& me, const Link& /*link*/, Ghost ghost) {
    return {number(me.origin() + ghost.position), ghost.slot * size};
  }

 private:
  static constexpr Coord deep_x = tiles.x > 1 ? slab_depth(Stencil::radius_x, tile_size.x) : 0,
                         deep_y = tiles.y > 1 ? slab_depth(Stencil::radius_y, tile_size.y) : 0,
                         deep_z = tiles.z > 1 ? slab_depth(Stencil::radius_z, tile_size.z) : 0;
  static constexpr int along_x = nodes_in_slabs(volume(tile_size), tile_size.x, deep_x),
                       along_y = nodes_in_slabs(volume(tile_size), tile_size.y, deep_y),
                       along_z = nodes_in_slabs(volume(tile_size), tile_size.z, deep_z);
  static constexpr int size = edge_room(along_x + along_y + along_z);

  // Of a node on the edge of the tile that owns it.
  TORUS_INLINE static int number(Vec position) {
    const Vec node = wrap(position), corner = divide(node, tile_size) * tile_size;
    const Vec at = node - corner, left = extent - corner;
    const int x = layer(at.x, left.x, tile_size.x, deep_x), y = layer(at.y, left.y, tile_size.y, deep_y),
              z = layer(at.z, left.z, tile_size.z, deep_z);
    // The same cells of neighbouring threads lie side by side, since they are moved together.
    const int column = at.x % register_tile.x * threads.x + at.x / register_tile.x;
    if (z >= 0) return (z * tile_size.y + at.y) * tile_size.x + column;
    if (y >= 0) return along_z + (y * tile_size.z + at.z) * tile_size.x + column;
    return along_z + along_y + (x * tile_size.z + at.z) * tile_size.y + at.y % register_tile.y * threads.y +
           at.y / register_tile.y;
  }

  // Among the layers of an axis's two slabs; negative between them. The torus may end inside the tile.
  TORUS_INLINE static int layer(Coord at, Coord left, Coord side, Coord deep) {
    const Coord from_end = (left < side ? left : side) - 1 - at;
    return at < deep ? at : from_end < deep ? deep + from_end : -1;
  }

  int own_[cells];
};

}  // namespace torus::kernel
