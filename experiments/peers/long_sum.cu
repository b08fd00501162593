// The long sum by Thrust. WIDTH and HEIGHT are macros, so that finding a term's place needs no division.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include <cmath>
#include <cstdint>
#include <cuda/std/functional>

struct Term {
  __host__ __device__ double operator()(std::uint64_t id) const {
    const double x = static_cast<int>(id % WIDTH) + 1, y = static_cast<int>(id / WIDTH) + 1;
    return (x - 2 * y) / sqrt(x + y);
  }
};

extern "C" double long_sum() {
  const thrust::counting_iterator<std::uint64_t> ids(0);
  return thrust::transform_reduce(ids, ids + std::int64_t{WIDTH} * HEIGHT, Term{}, 0.0, cuda::std::plus<>{});
}
