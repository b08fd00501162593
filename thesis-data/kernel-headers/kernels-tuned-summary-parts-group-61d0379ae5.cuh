// From warps to their group, and back.



namespace torus::kernel {

// Joins the totals of a group's first `Warps` warps, through shared memory. Only warp 0 has the result.
template <class Total, int Warps, u64 Terms>
class WarpTotals {
 public:
  TORUS_INLINE explicit WarpTotals(Workspace& space) : totals_(space.take_shared<Total>(Warps)) {}

  TORUS_INLINE Total join(const ThreadId& self, const Total& of_warp) {
    if constexpr (Warps == 1) return of_warp;
    if (self.lane() == 0 && self.warp() < Warps) totals_[self.warp()] = of_warp;
    __syncthreads();
    if (self.warp() != 0) return {};
    Total parts[] = {self.lane() < Warps ? totals_[self.lane()] : Total{}};
    return warp_total_of<Terms>(parts);
  }

 private:
  Total* totals_;
};

// Passes a result from thread 0 to its group.
class Announcement {
 public:
  TORUS_INLINE explicit Announcement(Workspace& space) : result_(space.take_shared<double>(1)) {}

  template <class Total>
  TORUS_INLINE double of(const ThreadId& self, const Total& total) {
    if (self.thread == 0) *result_ = carried_result(total);
    group_sync();
    return *result_;
  }

 private:
  double* result_;
};

}  // namespace torus::kernel
