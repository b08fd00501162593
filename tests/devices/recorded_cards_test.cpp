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
  CHECK(recorded_limits(86).name == rtx3060_laptop_limits().name);
  CHECK(recorded_limits(90).name == h100_limits().name);
  CHECK(recorded_limits(100).name == "sm_100 GPU like the NVIDIA H100");
}

TEST_CASE("a card is found by its name as people and drivers write it") {
  for (const GpuLimits& card : recorded_cards()) CHECK(card_named(card.name, "").name == card.name);
  for (const char* desktop : {"RTX 3060", "rtx3060", "3060", "GeForce RTX-3060 desktop"})
    CHECK(card_named(desktop, "").multiprocessors == 28);
  CHECK(card_named("NVIDIA H100 80GB HBM3", "").name == "NVIDIA H100");
  CHECK(card_named("NVIDIA A100-SXM4-80GB", "").name == "NVIDIA A100 80GB");
  CHECK(card_named("rtx 3060 laptop", "").multiprocessors == 30);
  CHECK_THROWS_WITH(card_named("RTX 3060 Ti", "--arch"),
                    has_text("--arch: no card 'RTX 3060 Ti'") && has_text("RTX 3060 Laptop, RTX 3060, "));
}
