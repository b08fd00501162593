// Links inside a block go through shared memory, and only those between blocks through global memory.
//
// For: shared memory answers in about 30 cycles. Against: every value is stored and then loaded, the block
// must wait in between, and the threads on a tile's edge still wait for global memory.


namespace torus::kernel {

template <class Stencil, class T, class CrossBlock>
class Transport {
 public:
  static constexpr Route route = Route::shared;

  TORUS_INLINE Transport(Workspace& space, const ThreadPosition& me, CrossBlock cross_block)
      : shared_(space, me), global_(cross_block) {}

  TORUS_INLINE void send(u32 epoch, const T (*own)[cells]) {
    global_.send(epoch, own);
    shared_.send(epoch, own);
  }

  TORUS_INLINE void receive(u32 epoch, const T (* /*own*/)[cells], T* ghosts) {
    shared_.receive(epoch, ghosts);
    global_.receive(epoch, ghosts);
  }

 private:
  SharedLinks<Stencil, T> shared_;
  CrossBlock global_;
};

}  // namespace torus::kernel
