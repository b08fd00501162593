// What a sweep over a rank's part does differently: it takes the rim and the interior in turn, and leaves its
// totals for the host, which joins them with the other ranks'.


namespace torus::kernel {

// Whether this launch is to work on the box. One that touches the rim belongs to it.
TORUS_INLINE bool is_in_zone(const Arguments& args, Vec first, Vec size) {
  if (!config.is_part || args.part.zone == Zone::all) return true;
  const Triple begin = args.part.interior_begin, end = args.part.interior_end;
  const auto is_inside = [](Coord from, Coord length, Coord side, i64 low, i64 high) {
    return from >= low && (from + length < side ? from + length : side) <= high;
  };
  return (args.part.zone == Zone::interior) == (is_inside(first.x, size.x, extent.x, begin.x, end.x) &&
                                                is_inside(first.y, size.y, extent.y, begin.y, end.y) &&
                                                is_inside(first.z, size.z, extent.z, begin.z, end.z));
}

// How many nodes of a row, from this one on, lie in the same zone.
TORUS_INLINE Index rest_of_zone(const Arguments& args, Vec at) {
  const i64 begin = args.part.interior_begin.x, end = args.part.interior_end.x;
  return Index((args.part.zone == Zone::all || at.x >= end ? extent.x : at.x < begin ? begin : end) - at.x);
}

template <int Number>
TORUS_INLINE auto& total_for_host(const Arguments& args, u32 copy, u32 group) {
  const u64 place = (u64{Number} * config.copies + copy) * config.groups + group;
  return *reinterpret_cast<typename Summarised<Number>::Total*>(args.part.group_totals +
                                                                group_total_bytes * place);
}

TORUS_INLINE double total_from_host(const Arguments& args, int number, u32 copy) {
  return args.part.totals[u64(number) * config.copies + copy];
}

}  // namespace torus::kernel
