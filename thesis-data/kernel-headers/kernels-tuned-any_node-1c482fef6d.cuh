// Reads by `at`. Only the reader knows where they lead, so every node leaves its value wherever one might
// look, and each reader takes the nearest mechanism that reaches and that its transport uses.


namespace torus::kernel {

template <int P>
using Gathered = Message<Phase<P>::gathered_bytes>;

// Where the nodes of other tiles are, while all stay in registers: in the sync policy's exchange buffer.
template <int P, class Sync>
class OthersInBuffer {
 public:
  TORUS_INLINE OthersInBuffer(Workspace& space, const ThreadId& self) : buffer_(space, self) {}

  TORUS_INLINE void send(bool owned, u32 epoch, int entry, Gathered<P> value) {
    buffer_.write_if(owned, epoch, entry, value);
  }

  template <int K>
  TORUS_INLINE void read_if(bool is_wanted, bool owned, u32 epoch, Vec /*node*/, Owner owner,
                            Gathered<P>& value) const {
    const auto place = buffer_.locate(owner.tile, owner.thread, K * cells + owner.cell);
    buffer_.template fetch<1>(epoch, &place, &is_wanted, &value);
    note_read(is_wanted && owned, place);
  }

 private:
  CrossingBuffer<Sync, Gathered<P>, Phase<P>::gathered * cells, group_threads> buffer_;
};

// And where tiles are loaded in turn: in the memory that they are loaded from.
template <int P>
class OthersInFields {
 public:
  TORUS_INLINE OthersInFields(const void* buffer, const ThreadId& self)
      : buffer_(buffer), first_(self.copy * nodes) {}

  TORUS_INLINE void send(bool /*owned*/, u32 /*epoch*/, int /*entry*/, Gathered<P> /*value*/) {}

  template <int K>
  TORUS_INLINE void read_if(bool is_wanted, bool owned, u32 /*epoch*/, Vec node, Owner /*owner*/,
                            Gathered<P>& value) const {
    constexpr int slot = Phase<P>::gathered_slot[K];
    using Fields = typename Phase<P>::In;
    using Stored = Message<width_of(Fields::type(slot), sizeof(Real))>;
    const Stored* address = Fields::template field<slot, Stored>(buffer_) + first_ + index_in(extent, node);
    if (is_wanted) value = load_global(address);
    note_read(is_wanted && owned, address);
  }

 private:
  const void* buffer_;
  Index first_;
};

template <int P, class Others>
class AnyNode {
 public:
  static constexpr bool uses_shared =
      config.route == Route::shared || (config.route == Route::shuffle && group_warps > 1);

  TORUS_INLINE AnyNode(Workspace& space, const ThreadPosition& me, Others others)
      : me_(me), shared_(space, me), others_(others) {}

  TORUS_INLINE void send(u32 epoch, const Slot (*own)[cells]) {
    epoch_ = epoch;
    for_each<entries>([&](auto entry) {
      constexpr int slot = Phase<P>::gathered_slot[decltype(entry)::value / cells],
                    cell = decltype(entry)::value % cells;
      if constexpr (uses_shared) shared_.write(epoch, entry, own[slot][cell]);
      if constexpr (uses_others) others_.send(me_.owns(cell), epoch, entry, own[slot][cell]);
    });
  }

  // After the wait. `owned` tells whether the reader is a node at all.
  template <int K>
  TORUS_INLINE Slot read(Constant<K>, const Slot (*own)[cells], bool owned, Vec node) const {
    constexpr int slot = Phase<P>::gathered_slot[K];
    const Owner owner = Owner::of(node);
    const bool in_tile = volume(tiles) == 1 || owner.tile == me_.tile,
               is_mine = in_tile && owner.thread == me_.thread;
    const bool in_warp =
        config.route == Route::shuffle && in_tile && u32(owner.thread) / warp_size == u32(me_.warp());
    // Registers have no addresses, so each cell is offered in turn.
    Gathered<P> value = own[slot][0];
    for_each<cells>([&](auto cell) {
      Gathered<P> offered = own[slot][cell];
      if constexpr (config.route == Route::shuffle) offered = shuffle(offered, owner.thread);
      if (owner.cell == cell) value = offered;
    });
    note_shuffle(owned && in_warp && !is_mine);
    if constexpr (uses_shared) {
      const Gathered<P>* place = shared_.locate(owner.thread, K * cells + owner.cell);
      if (in_tile && !in_warp && !is_mine) value = shared_.read(epoch_, place);
      note_read(owned && in_tile && !in_warp && !is_mine, place);
    }
    if constexpr (uses_others)
      others_.template read_if<K>(config.route == Route::global ? !is_mine : !in_tile, owned, epoch_, node,
                                  owner, value);
    return value;
  }

 private:
  static constexpr int entries = Phase<P>::gathered * cells;
  static constexpr bool uses_others = config.route == Route::global || volume(tiles) > 1;

  ThreadPosition me_;
  SharedBuffer<Gathered<P>, uses_shared ? entries : 0> shared_;
  Others others_;
  u32 epoch_ = 0;
};

// In its place, where a phase has no such read or the transport is left out.
template <int P>
struct NoOtherNode {
  static constexpr bool uses_shared = false;

  template <class... Unused>
  TORUS_INLINE explicit NoOtherNode(const Unused&...) {}

  TORUS_INLINE void send(u32 /*epoch*/, const Slot (* /*own*/)[cells]) {}

  template <int K>
  TORUS_INLINE Slot read(Constant<K>, const Slot (*own)[cells], bool /*owned*/, Vec /*node*/) const {
    constexpr int slot = Phase<P>::gathered_slot[K];
    return own[slot][0];
  }
};

template <int P, class Others>
using AnyNodeFor =
    Either<(Phase<P>::gathered > 0 && config.with_transport), AnyNode<P, Others>, NoOtherNode<P>>;

}  // namespace torus::kernel
