// What a streaming tile remembers of the rows behind it.


namespace torus::kernel {

// The last few rows that came to one exchange, in registers.
class Window {
 public:
  // Takes the row in `held`, and leaves there the row `Reach` behind it with the rows around that. Those
  // count as further slots, so the stencil has only links within a row.
  template <int Reach, int Inputs>
  TORUS_INLINE void slide(RegisterTile& held) {
    for_each<Inputs>([&](auto slot) {
      for_each<cells>([&](auto cell) {
        for_each<2 * Reach>([&](auto k) { rows_[k][slot][cell] = rows_[k + 1][slot][cell]; });
        rows_[2 * Reach][slot][cell] = held.value[slot][cell];
        for_each<2 * Reach + 1>([&](auto k) {
          held.value[modulo(k - Reach, config.window_rows) * config.slots + slot][cell] =
              rows_[k][slot][cell];
        });
      });
    });
  }

 private:
  Slot rows_[config.window_rows][room_for(config.slots)][cells] = {};
};

// The constant fields of the last `Rows` rows. They wait in shared memory, which leaves the registers to the
// windows. Each thread reads only what it wrote.
template <int Rows>
class FixedRows {
 public:
  TORUS_INLINE FixedRows(Workspace& space, const ThreadPosition& me)
      : packs_(space.take_shared<Pack<Slot>>(Rows * per_row) + me.thread) {}

  TORUS_INLINE void add(const RegisterTile& held) {
    newest_ = newest_ == (Rows - 1) * per_row ? 0 : newest_ + per_row;
    for_each_pack([&](int field, int first, int place) {
      Pack<Slot> pack;
      for_each<Pack<Slot>::width>([&](auto k) { pack.value[k] = held.fixed[field][first + k]; });
      packs_[newest_ + place] = pack;
    });
  }

  TORUS_INLINE void recall(int age, RegisterTile& held) const {
    const Pack<Slot>* row =
        (newest_ < age * per_row ? packs_ + newest_ + Rows * per_row : packs_ + newest_) - age * per_row;
    for_each_pack([&](int field, int first, int place) {
      const Pack<Slot> pack = row[place];
      for_each<Pack<Slot>::width>([&](auto k) { held.fixed[field][first + k] = pack.value[k]; });
    });
  }

 private:
  static constexpr int per_field = cells / Pack<Slot>::width,
                       per_row = config.fixed_buffers * per_field * group_threads;

  template <class Body>
  TORUS_INLINE static void for_each_pack(Body&& body) {
    for_each<config.fixed_buffers * per_field>(
        [&](auto p) { body(p / per_field, p % per_field * Pack<Slot>::width, p * group_threads); });
  }

  Pack<Slot>* packs_;
  int newest_ = 0;
};

}  // namespace torus::kernel
