// As hops.cuh, but every term goes both ways round its ring, and so only half as far.
//
// For: as few steps as any summary over neighbours' links can take. Against: every link is busy in every
// step.


namespace torus::kernel {

struct ByHops {
  static constexpr Totals totals = Totals::per_node;
  static constexpr HopPattern pattern = HopPattern::two_way;
};

template <class Total>
using Summary = Either<stays_in_registers, HopsInRegisters<Total>, HopsInMemory<Total>>;

}  // namespace torus::kernel
