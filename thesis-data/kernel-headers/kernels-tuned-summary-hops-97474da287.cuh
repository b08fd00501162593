// A summary over the torus's own links. Every term goes east round its ring, a link in each step, so after W
// - 1 steps all nodes know their row's total. The columns follow, and then the third axis.
//
// For: all nodes do the same, and use one link. Against: the most steps and messages, and it needs rings that
// wrap.


namespace torus::kernel {

struct ByHops {
  static constexpr Totals totals = Totals::per_node;
  static constexpr HopPattern pattern = HopPattern::ring;
};

template <class Total>
using Summary = Either<stays_in_registers, HopsInRegisters<Total>, HopsInMemory<Total>>;

}  // namespace torus::kernel
