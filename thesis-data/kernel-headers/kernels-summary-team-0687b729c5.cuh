// From warps to their team, and back.


namespace torus::kernel {

// Joins the totals of a team's first `Warps` warps, through shared memory. Only warp 0 has the result.
template <class Total, int Warps, u64 Terms>
class WarpTotals {
 public:
  TORUS_INLINE explicit WarpTotals(Workspace& space) : totals_(space.take_shared<Total>(Warps)) {}

  TORUS_INLINE Total join(const Worker& worker, const Total& of_warp) {
    if constexpr (Warps == 1) return of_warp;
    if (worker.lane() == 0 && worker.warp() < Warps) totals_[worker.warp()] = of_warp;
    __syncthreads();
    if (worker.warp() != 0) return {};
    Total parts[] = {worker.lane() < Warps ? totals_[worker.lane()] : Total{}};
    return warp_total_of<Terms>(parts);
  }

 private:
  Total* totals_;
};

// Passes a result from thread 0 to its team.
class Announcement {
 public:
  TORUS_INLINE explicit Announcement(Workspace& space) : result_(space.take_shared<double>(1)) {}

  template <class Total>
  TORUS_INLINE double of(const Worker& worker, const Total& total) {
    if (worker.thread == 0) *result_ = total.template result<Real>();
    team_sync();
    return *result_;
  }

 private:
  double* result_;
};

}  // namespace torus::kernel
