#include "devices/gpu_limits.hpp"
#include "support/catch.hpp"

using namespace torus;

// The figures are those of the CUDA Programming Guide's table of compute capabilities.
TEST_CASE("the card that is planned for offers no more than its architecture does") {
  struct Published {
    int architecture, threads_per_sm, shared_kib_per_block, cluster_blocks;
  };
  for (const Published& most : {Published{70, 2048, 96, 0},
                                {75, 1024, 64, 0},
                                {80, 2048, 163, 0},
                                {86, 1536, 99, 0},
                                {89, 1536, 99, 0},
                                {90, 2048, 227, 16},
                                {100, 2048, 227, 16},
                                {120, 1536, 99, 8}}) {
    INFO("sm_" << most.architecture);
    const GpuLimits gpu = recorded_limits(most.architecture);
    CHECK(gpu.architecture == most.architecture);
    CHECK(gpu.threads_per_multiprocessor <= most.threads_per_sm);
    CHECK(gpu.shared_per_block <= most.shared_kib_per_block * 1024);
    CHECK(gpu.cluster_blocks == most.cluster_blocks);
    CHECK(gpu.has_async_stores == (most.architecture >= 90));
  }
  for (const GpuLimits& card : {t4_limits(), rtx3060_laptop_limits(), h100_limits()})
    CHECK(recorded_limits(card.architecture).name == card.name);
}
