// Running totals go along each row to its middle, then along that column to the middle node. The result goes
// back the same way.
//
// For: the fewest messages, and few of them cross between blocks. Against: twice the diameter in steps, in
// which most nodes only wait.


namespace torus::kernel {

struct ByHops {
  static constexpr Totals totals = Totals::per_node;
  static constexpr HopPattern pattern = HopPattern::root;
};

template <class Total>
using Summary = Either<stays_in_registers, HopsInRegisters<Total>, HopsInMemory<Total>>;

}  // namespace torus::kernel
