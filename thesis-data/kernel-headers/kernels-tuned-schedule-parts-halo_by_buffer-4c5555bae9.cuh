// Renews a tile's halo from the tiles that own those nodes, over the sync policy's exchange buffer and
// barrier.


namespace torus::kernel {

template <class Sync>
class HaloByBuffer {
 public:
  TORUS_INLINE HaloByBuffer(const Arguments& args, Workspace& space, const ThreadPosition& me,
                            const RegisterTile& /*held*/)
      : buffer_(space, me), out_(args.out) {
    for_each<cells>([&](auto cell) {
      is_shown_[cell] = me.shows(cell, halo);
      const Owner owner = Owner::of(me.node(cell).at);
      for_each<fields>([&](auto field) {
        is_halo_[field * cells + cell] = me.is_in_halo(cell);
        places_[field * cells + cell] =
            buffer_.locate(owner.tile, owner.thread, owner.cell) + field * cells * group_threads;
      });
    });
  }

  TORUS_INLINE void renew(RegisterTile& held, bool /*is_first_or_last*/) {
    if constexpr (halo.x + halo.y + halo.z == 0) return;
    if constexpr (!config.with_transport) return wait<Sync>();
    Slot values[room_for(count)];
    for_each<count>([&](auto k) {
      values[k] = held.value[k / cells][k % cells];
      buffer_.write_if(is_shown_[k % cells], epoch_, k, values[k]);
    });
    wait<Sync>();
    buffer_.template fetch<count>(epoch_++, places_, is_halo_, values);
    for_each<count>([&](auto k) { held.value[k / cells][k % cells] = values[k]; });
  }

  TORUS_INLINE void* place_for_state() const { return out_; }

 private:
  static constexpr int fields = Phase<0>::inputs, count = fields * cells;
  using Buffer = CrossingBuffer<Sync, Slot, count, group_threads>;

  Buffer buffer_;
  void* out_;
  u32 epoch_ = 0;
  typename Buffer::Place places_[room_for(count)];
  bool is_shown_[cells], is_halo_[room_for(count)];
};

}  // namespace torus::kernel
