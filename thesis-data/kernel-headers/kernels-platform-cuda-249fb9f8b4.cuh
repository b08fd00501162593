// The few things that need PTX, the GPU's assembly language. platform/emulated.cuh stands in for this file.


#define TORUS_KERNEL(threads, blocks_per_sm) \
  extern "C" __global__ TORUS_CLUSTER __launch_bounds__(threads, blocks_per_sm)
#define TORUS_HAS_WARP_REDUCE (__CUDA_ARCH__ >= 800)
#define TORUS_HAS_F64_MATRIX (__CUDA_ARCH__ >= 800)

extern __shared__ __align__(16) char torus_shared_memory[];

namespace torus::kernel {

// A poll takes about half a microsecond, so a lost message is reported within a few seconds.
constexpr u32 most_polls = 1 << 22;

TORUS_INLINE char* shared_memory() { return torus_shared_memory; }

template <class To, class From>
TORUS_INLINE To recast(const From& from) {
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

// Hides where a value came from. To save a register, the compiler would work an address out again in every
// round, while the other threads wait.
template <class Number>
TORUS_INLINE Number pinned(Number value) {
  if constexpr (sizeof(Number) == 4) asm("" : "+r"(value));
  return value;
}

template <class T>
TORUS_INLINE T* pinned_in_shared(T* pointer) {
  return static_cast<T*>(__cvta_shared_to_generic(pinned(u32(__cvta_generic_to_shared(pointer)))));
}

template <class T>
TORUS_INLINE T* pinned_in_global(T* pointer) {
  u64 address = __cvta_generic_to_global(pointer);
  asm("" : "+l"(address));
  return static_cast<T*>(__cvta_global_to_generic(address));
}

// Keeps the compiler from joining the ends of two branches, after which it could no longer tell that a warp
// is in step.
TORUS_INLINE void end_thread() { asm volatile("exit;"); }

// From sm_80. Each four lanes' values are a column of a matrix, which the tensor core multiplies by ones.
// Lane k gets the sums of columns 2 (k % 4) and the next.
struct ColumnSums {
  double first, second;
};
TORUS_INLINE ColumnSums column_sums(double value) {
  ColumnSums sums;
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%4, %4};"
               : "=d"(sums.first), "=d"(sums.second)
               : "d"(1.0), "d"(value), "d"(0.0));
  return sums;
}

// Loads that skip the SM's own L1 cache.
TORUS_INLINE u8 load_from_l2(const u8* address) {
  u32 word;
  asm volatile("ld.global.cg.u8 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
  return u8(word);
}

TORUS_INLINE u32 load_from_l2(const u32* address) {
  u32 word;
  asm volatile("ld.global.cg.u32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
  return word;
}
TORUS_INLINE u64 load_from_l2(const u64* address) {
  u64 word;
  asm volatile("ld.global.cg.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
  return word;
}

TORUS_INLINE void prefetch_to_l2(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

// Accesses that other blocks may race with. Each 64-bit word is whole, but a pair may be half old. The
// condition is part of the instruction: after an `if`, the compiler may wait for one load before the next.
#define TORUS_IF(operand, instruction) "{ .reg .pred p; setp.ne.u32 p, " operand ", 0; @p " instruction "; }"

TORUS_INLINE void load_word_if(bool condition, const u64* address, u64& word) {
  asm volatile(TORUS_IF("%2", "ld.relaxed.gpu.global.u64 %0, [%1]")
               : "+l"(word)
               : "l"(address), "r"(u32(condition))
               : "memory");
}
TORUS_INLINE void store_word_if(bool condition, u64* address, u64 word) {
  asm volatile(TORUS_IF("%2", "st.relaxed.gpu.global.u64 [%0], %1")::"l"(address), "l"(word),
               "r"(u32(condition))
               : "memory");
}
TORUS_INLINE void load_word_if(bool condition, const u32* address, u32& word) {
  asm volatile(TORUS_IF("%2", "ld.relaxed.gpu.global.u32 %0, [%1]")
               : "+r"(word)
               : "l"(address), "r"(u32(condition))
               : "memory");
}
TORUS_INLINE void store_word_if(bool condition, u32* address, u32 word) {
  asm volatile(TORUS_IF("%2", "st.relaxed.gpu.global.u32 [%0], %1")::"l"(address), "r"(word),
               "r"(u32(condition))
               : "memory");
}
TORUS_INLINE void load_pair_if(bool condition, const u64* address, u64& first, u64& second) {
  asm volatile(TORUS_IF("%3", "ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2]")
               : "+l"(first), "+l"(second)
               : "l"(address), "r"(u32(condition))
               : "memory");
}
TORUS_INLINE void store_pair_if(bool condition, u64* address, u64 first, u64 second) {
  asm volatile(TORUS_IF("%3", "st.relaxed.gpu.global.v2.u64 [%0], {%1, %2}")::"l"(address), "l"(first),
               "l"(second), "r"(u32(condition))
               : "memory");
}

// Clusters, from sm_90.

// A byte of the shared memory of some block of this cluster.
using ClusterAddress = u32;

TORUS_INLINE u32 shared_address(const void* pointer) { return u32(__cvta_generic_to_shared(pointer)); }

// The same place in another block.
TORUS_INLINE ClusterAddress in_cluster_block(const void* pointer, int rank) {
  ClusterAddress address;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(shared_address(pointer)), "r"(rank));
  return address;
}
// And as an ordinary pointer.
template <class T>
TORUS_INLINE const T* pointer_in_cluster_block(const T* pointer, int rank) {
  asm("mapa.u64 %0, %0, %1;" : "+l"(pointer) : "r"(rank));
  return pointer;
}

// Orders all that this thread has read and written before a later signal to the cluster.
TORUS_INLINE void fence_cluster() { asm volatile("fence.acq_rel.cluster;" ::: "memory"); }

// These order the cluster's shared memory before a signal, and after one. From CUDA 12.8 they can leave
// global memory out, and so save a trip to the L2 cache.
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
#define TORUS_WAIT_ORDER ".relaxed"
TORUS_INLINE void release_shared_to_cluster() {
  asm volatile("fence.release.sync_restrict::shared::cta.cluster;" ::: "memory");
}
TORUS_INLINE void acquire_shared_from_cluster() {
  asm volatile("fence.acquire.sync_restrict::shared::cluster.cluster;" ::: "memory");
}
#else
#define TORUS_WAIT_ORDER ".acquire"
TORUS_INLINE void release_shared_to_cluster() { fence_cluster(); }
TORUS_INLINE void acquire_shared_from_cluster() {}
#endif

// What cooperative_groups::this_cluster().sync() does. It orders all memory, which takes a trip to L2.
TORUS_INLINE void cluster_sync() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// The same barrier, ordering shared memory alone.
TORUS_INLINE void cluster_sync_shared() {
  release_shared_to_cluster();
  asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}

// An mbarrier that counts bytes. Its phase flips when as many have landed as were expected.
TORUS_INLINE void start_byte_counter(u64* counter) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], 1; fence.mbarrier_init.release.cluster;" ::"r"(
                   shared_address(counter))
               : "memory");
}
TORUS_INLINE void expect_bytes(u64* counter, u32 bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(counter)),
               "r"(bytes)
               : "memory");
}
TORUS_INLINE void store_counted_if(bool condition, ClusterAddress to, u64 first, u64 second,
                                   ClusterAddress counter) {
  asm volatile(
      TORUS_IF(
          "%4",
          "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v2.b64 [%0], {%1, %2}, [%3]")::"r"(to),
      "l"(first), "l"(second), "r"(counter), "r"(u32(condition))
      : "memory");
}

// Once it has given true, acquire_shared_from_cluster() lets the thread read what came before those bytes.
TORUS_INLINE bool bytes_have_landed(u64* counter, u32 phase) {
  u32 landed;
  asm volatile("{ .reg .pred p; mbarrier.try_wait.parity" TORUS_WAIT_ORDER
               ".cluster.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
               : "=r"(landed)
               : "r"(shared_address(counter)), "r"(phase)
               : "memory");
  return landed != 0;
}

// The emulator counts links with these.
TORUS_INLINE void note_shuffle(bool /*used*/) {}
template <class Address>
TORUS_INLINE void note_read(bool /*used*/, Address /*address*/) {}

}  // namespace torus::kernel
