// A torus that fits one warp or one block waits only for that.
//
// For: the cheapest wait there is, so what remains is the transport itself. Against: one SM does all the
// arithmetic of a torus, and the others are idle unless there are --copies.


namespace torus::kernel {

using Sync = TeamSync;

}  // namespace torus::kernel
