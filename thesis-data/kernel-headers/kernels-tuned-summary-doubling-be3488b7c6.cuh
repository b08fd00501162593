// Along each axis, nodes swap their totals with partners 1, 2, 4 and more nodes away.
//
// For: the fewest steps. Against: partners are not neighbours, so on a real torus their messages share links.


namespace torus::kernel {

struct ByHops {
  static constexpr Totals totals = Totals::per_node;
  static constexpr HopPattern pattern = HopPattern::doubling;
};

template <class Total>
using Summary = Either<stays_in_registers, HopsInRegisters<Total>, HopsInMemory<Total>>;

}  // namespace torus::kernel
