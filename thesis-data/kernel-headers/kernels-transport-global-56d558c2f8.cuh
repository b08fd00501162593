// Every link goes through global memory, even between the threads of one warp.
//
// For: any thread can reach any other. Against: after a barrier between blocks the values must come from
// the L2 cache, several hundred cycles away.
//
// A transport's send() comes before the wait and receive() after it. `own` holds the thread's values by slot
// and cell, and `ghosts` receives those that it needs from other threads.


namespace torus::kernel {

template <class Stencil, class T, class Far>
class Transport {
 public:
  TORUS_INLINE Transport(Workspace& /*space*/, const Seat& /*seat*/, Far far) : global_(far) {}

  TORUS_INLINE void send(u32 use, const T (*own)[cells]) { global_.send(use, own); }

  TORUS_INLINE void receive(u32 use, const T (* /*own*/)[cells], T* ghosts) { global_.receive(use, ghosts); }

 private:
  Far global_;
};

}  // namespace torus::kernel
