// A user's own way of waiting works in the emulator, and a loop that never ends is reported.
#include <fmt/format.h>

#include <csignal>
#include <ctime>

#include "core/interrupt.hpp"
#include "devices/small_kernel.hpp"
#include "support/catch.hpp"
#include "support/in_child.hpp"

using namespace torus;
using test::emulated_text;
using test::output_of;

namespace {

Entry together(const std::string& name) {
  return {.name = name, .blocks = 6, .threads = 64, .is_cooperative = true};
}

// Counts the rounds in which a thread finds that the next block has not come as far.
constexpr const char* rounds_between_barriers = R"(
__device__ unsigned arrived;
__device__ int reached[6];

template <bool all_spin, class Spin>
__device__ void run_rounds(int* out, Spin spin) {
  for (int round = 1; round <= 5; ++round) {
    if (threadIdx.x == 63) reached[blockIdx.x] = round;
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&arrived, 1);
    if (all_spin || threadIdx.x == 0) spin(round * gridDim.x);
    __syncthreads();
    atomicAdd(out + (reached[(blockIdx.x + 1) % gridDim.x] < round), 1);
  }
}
)";

constexpr const char* endless = R"(__device__ volatile int flag;
__global__ void empty(int*) { while (true) {} }
__global__ void bare(int*) { for (;;); }
__global__ void waits(int*) { if (threadIdx.x == 0) while (flag == 0) __nanosleep(20); __syncthreads(); }
__global__ void counts(int* out) { do atomicAdd(out, 1); while (flag == 0); }
__global__ void meets(int*) { while (!__syncthreads_or(flag)) {} }
__global__ void jumps(int*) { again: if (flag == 0) goto again; })";

std::vector<Entry> endless_entries() {
  return {together("empty"),  together("bare"),  together("waits"),
          together("counts"), together("meets"), together("jumps")};
}

}  // namespace

TEST_CASE("a barrier that spins lets the other threads run") {
  const std::vector<std::string> spins{"",  // shows that the kernel notices a missing wait
                                       "while (*(volatile unsigned*)&arrived < goal);",
                                       "while (atomicAdd(&arrived, 0) < goal) {}",
                                       "do {} while (atomicCAS(&arrived, goal, goal) < goal);",
                                       "for (;;) if (__ldcg(&arrived) >= goal) break;",
                                       "while (*(volatile unsigned*)&arrived < goal) __nanosleep(100);",
                                       "while (arrived < goal) __threadfence();"};
  std::string file = rounds_between_barriers;
  std::vector<Entry> entries;
  for (const std::string& spin : spins)
    for (const bool all_spin : {false, true}) {
      entries.push_back(together(fmt::format("kernel{}", entries.size())));
      file +=
          fmt::format("__global__ void {}(int* out) {{ run_rounds<{}>(out, [](unsigned goal) {{ {} }}); }}\n",
                      entries.back().name, all_spin, spin);
    }
  Emulator emulator(GENERATE(1, 2));
  for (int entry = 0; entry < std::ssize(entries); ++entry) {
    INFO(spins[entry / 2]);
    const std::vector<int> counts = output_of(*emulator.load(emulated_text(file, entries)), entry, 2);
    CHECK(counts[0] + counts[1] == 5 * 6 * 64);
    CHECK((counts[1] > 0) == spins[entry / 2].empty());
  }
}

TEST_CASE("a warp that polls in vain leaves the time to the one that it waits for") {
  const char* file = R"(__device__ int is_done;
__global__ void relay(int* polls) {
  if (blockIdx.x == 1) {
    for (int step = 0; step < 2000; ++step) __syncwarp();
    is_done = 1;
  }
  while (!__all_sync(~0U, is_done)) *polls += threadIdx.x == 0;
})";
  Emulator emulator(GENERATE(1, 2, 3, 4));
  const Entry relay{.name = "relay", .blocks = 2, .threads = 32, .is_cooperative = true};
  const int polls = output_of(*emulator.load(emulated_text(file, {relay})), 0)[0];
  CHECK(polls > 0);
  CHECK(polls < 100);
}

TEST_CASE("a lock keeps threads apart, in an order that the seed decides") {
  const KernelCode code = emulated_text(R"(
    __device__ int lock, next;
    __global__ void queue(int* out) {
      while (atomicCAS(&lock, 0, 1) != 0) {}
      const int place = next;
      __nanosleep(1);
      next = place + 1;
      out[blockIdx.x * blockDim.x + threadIdx.x] = place;
      atomicExch(&lock, 0);
    })",
                                        {together("queue")});
  const auto order_for = [&](std::uint64_t seed) { return output_of(*Emulator(seed).load(code), 0, 6 * 64); };
  std::vector<int> order = order_for(1);
  CHECK(order == order_for(1));
  CHECK(order != order_for(2));
  std::ranges::sort(order);
  CHECK(std::ranges::adjacent_find(order) == order.end());
}

TEST_CASE("a loop that never ends is reported with its line") {
  const KernelCode code = emulated_text(endless, endless_entries());
  Emulator hasty(1, 0.05);
  const auto kernel = hasty.load(code);
  for (int entry = 0; entry < std::ssize(code.entries); ++entry)
    CHECK_THROWS_WITH(output_of(*kernel, entry),
                      has_text(fmt::format("mine.cuh:{}: this loop does not end", entry + 2)));

  const std::clock_t start = std::clock();
  CHECK_THROWS_WITH(output_of(*Emulator(1).load(code), 0), has_text("does not end"));
  CHECK(std::clock() - start < 5 * CLOCKS_PER_SEC);
}

TEST_CASE("a long launch that makes progress is left to run") {
  const auto kernel_with = [](const std::string& step) {
    return emulated_text("__global__ void counts(int* out) { while (++*out < 4000000) " + step + "; }",
                         {{"counts"}});
  };
  Emulator hasty(1, 0.002);
  CHECK(output_of(*hasty.load(kernel_with("torus::kernel::note_progress()")), 0)[0] == 4000000);
  CHECK_THROWS_WITH(output_of(*hasty.load(kernel_with("")), 0), has_text("only in a cooperative launch"));
}

TEST_CASE("Ctrl-C ends a spin") {
  Emulator patient(1, 30);
  const auto kernel = patient.load(emulated_text(endless, endless_entries()));
  CHECK(test::status_in_child([&] {
          catch_interrupts();
          std::raise(SIGINT);
          output_of(*kernel, 0);
        }) == static_cast<int>(Error::Kind::interrupted));
}
