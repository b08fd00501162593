// Every link goes through global memory, even between the threads of one warp.
//
// For: any thread can reach any other. Against: after a barrier between blocks the values must come from
// the L2 cache, several hundred cycles away.
//
// A transport's send() comes before the wait and receive() after it. `own` holds the thread's values by slot
// and cell, and `ghosts` receives those that it needs from other threads.


namespace torus::kernel {

template <class Stencil, class T, class CrossBlock>
class Transport {
 public:
  static constexpr Route route = Route::global;

  TORUS_INLINE Transport(Workspace& /*space*/, const ThreadPosition& /*me*/, CrossBlock cross_block)
      : global_(cross_block) {}

  TORUS_INLINE void send(u32 epoch, const T (*own)[cells]) { global_.send(epoch, own); }

  TORUS_INLINE void receive(u32 epoch, const T (* /*own*/)[cells], T* ghosts) {
    global_.receive(epoch, ghosts);
  }

 private:
  CrossBlock global_;
};

}  // namespace torus::kernel
