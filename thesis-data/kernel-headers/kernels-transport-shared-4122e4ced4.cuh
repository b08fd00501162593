// Links inside a block go through shared memory, and only those between blocks through global memory.
//
// For: shared memory answers in about 30 cycles. Against: every value is stored and then loaded, the block
// must wait in between, and the threads on a tile's edge still wait for global memory.


namespace torus::kernel {

template <class Stencil, class T, class Far>
class Transport {
 public:
  TORUS_INLINE Transport(Workspace& space, const Seat& seat, Far far) : shared_(space, seat), global_(far) {}

  TORUS_INLINE void send(u32 use, const T (*own)[cells]) {
    global_.send(use, own);
    shared_.send(use, own);
  }

  TORUS_INLINE void receive(u32 use, const T (* /*own*/)[cells], T* ghosts) {
    shared_.receive(use, ghosts);
    global_.receive(use, ghosts);
  }

 private:
  SharedLinks<Stencil, T> shared_;
  Far global_;
};

}  // namespace torus::kernel
