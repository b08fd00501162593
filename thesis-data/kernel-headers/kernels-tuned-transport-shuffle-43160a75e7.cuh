// Links inside a warp go from register to register by shuffles. A shuffle reaches only the warp's 32
// threads, so links between warps go through shared memory and those between blocks through global memory.
//
// For: no memory and no barrier, where the whole torus is one warp. Against: a shuffle moves 32 bits, so an
// f64 takes two, and on a larger torus the other two mechanisms are needed as well.


namespace torus::kernel {

template <class Stencil, class T, class CrossBlock>
class Transport {
 public:
  static constexpr Route route = Route::shuffle;

  TORUS_INLINE Transport(Workspace& space, const ThreadPosition& me, CrossBlock cross_block)
      : links_(me), shared_(space, me), global_(cross_block) {}

  // Only the cells that another warp or block needs are stored.
  TORUS_INLINE void send(u32 epoch, const T (*own)[cells]) {
    global_.send(epoch, own);
    shared_.send(epoch, own);
  }

  TORUS_INLINE void receive(u32 epoch, const T (*own)[cells], T* ghosts) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links_.to[g];
      // All 32 lanes must take part, also those whose neighbour is elsewhere. They replace the value below.
      if constexpr (ghost.by_shuffle) {
        ghosts[g] = shuffle(own[ghost.slot][ghost.cell], link.thread);
        note_shuffle(link.is_used && link.in_warp);
      }
    });
    shared_.receive(epoch, ghosts);
    global_.receive(epoch, ghosts);
  }

 private:
  Links<Stencil> links_;
  SharedLinks<Stencil, T> shared_;
  CrossBlock global_;
};

}  // namespace torus::kernel
