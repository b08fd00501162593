// Where on its team's board a value lies that crosses between blocks. There are two ways to number them.


namespace torus::kernel {

struct Spot {
  int column, row;
};

// For `global`, where any thread may be read: a column for each thread, and a row for each cell that it
// shows.
template <class Stencil, bool ForAllThreads = every_link_is_far>
class FarNumbering {
 public:
  static constexpr int columns = team_threads;

  TORUS_INLINE explicit FarNumbering(const Seat& /*seat*/) {}

  TORUS_INLINE static Worker writer(const Seat& seat) { return seat; }
  TORUS_INLINE static bool is_read(const Seat& seat, int cell) { return halo > 1 || seat.owns(cell); }
  TORUS_INLINE int row_to_write(int number, Row /*row*/) const { return number; }
  TORUS_INLINE static Spot to_read(const Seat& /*seat*/, const Link& link, Ghost ghost) {
    return {link.thread, ghost.far_row + link.row_shift};
  }
};

// For the others: one list of the nodes on the tile's edge, which takes far less room. The edge is a slab at
// each end of each axis, and a node in several slabs counts for the last axis.
template <class Stencil>
class FarNumbering<Stencil, false> {
 public:
  static constexpr int columns = 1;

  TORUS_INLINE explicit FarNumbering(const Seat& seat) {
    for_each<cells>([&](auto cell) { own_[cell] = pinned(number(seat.position(cell))); });
  }

  TORUS_INLINE static Worker writer(const Seat& seat) { return {seat.copy, seat.member, 0}; }
  TORUS_INLINE static bool is_read(const Seat& seat, int cell) {
    return seat.shows(cell, {deep_x, deep_y, deep_z});
  }
  TORUS_INLINE int row_to_write(int /*number*/, Row row) const { return row.slot * size + own_[row.cell]; }
  // With one column, a step in either is the same. The row is the part that the compiler knows.
  TORUS_INLINE static Spot to_read(const Seat& seat, const Link& /*link*/, Ghost ghost) {
    return {number(seat.origin() + ghost.position), ghost.slot * size};
  }

 private:
  static constexpr Coord deep_x = tiles.x > 1 ? Stencil::radius.x : 0,
                         deep_y = tiles.y > 1 ? Stencil::radius.y : 0,
                         deep_z = tiles.z > 1 ? Stencil::radius.z : 0;
  static constexpr int along_x = 2 * deep_x * tile_size.y * tile_size.z,
                       along_y = 2 * deep_y * tile_size.x * tile_size.z,
                       along_z = 2 * deep_z * tile_size.x * tile_size.y;
  static constexpr int size = (along_x + along_y + along_z + 15) / 16 * 16;  // whole cache lines

  // Of a node on the edge of the tile that owns it.
  TORUS_INLINE static int number(Vec position) {
    const Vec node = wrap(position), corner = divide(node, tile_size) * tile_size;
    const Vec at = node - corner, left = extent - corner;
    const int x = layer(at.x, left.x, tile_size.x, deep_x), y = layer(at.y, left.y, tile_size.y, deep_y),
              z = layer(at.z, left.z, tile_size.z, deep_z);
    // The same cells of neighbouring threads lie side by side, since they are moved together.
    const int column = at.x % patch.x * threads.x + at.x / patch.x;
    if (z >= 0) return (z * tile_size.y + at.y) * tile_size.x + column;
    if (y >= 0) return along_z + (y * tile_size.z + at.z) * tile_size.x + column;
    return along_z + along_y + (x * tile_size.z + at.z) * tile_size.y + at.y % patch.y * threads.y +
           at.y / patch.y;
  }

  // Among the layers of an axis's two slabs; negative between them. The torus may end inside the tile.
  TORUS_INLINE static int layer(Coord at, Coord left, Coord side, Coord deep) {
    const Coord from_end = (left < side ? left : side) - 1 - at;
    return at < deep ? at : from_end < deep ? deep + from_end : -1;
  }

  int own_[cells];
};

}  // namespace torus::kernel
