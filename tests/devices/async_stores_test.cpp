// CUDA 12.0 has clusters but no st.async, so summaries must be able to do without it.
#include "backends/compiled/gpu_engine.hpp"
#include "codegen/kernel_source.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"

using namespace torus;

TEST_CASE("a cluster's summaries use st.async only where it is offered") {
  GpuLimits gpu = h100_limits();
  gpu.has_async_stores = GENERATE(true, false);
  const Layouts layouts =
      gpu_layouts(test::Case{"thesis"}.job(), {.backend = "shared", .sync = "cluster"}, gpu);
  CHECK((kernel_source(*layouts.round, Platform::cuda).find("pushes_totals = true") != std::string::npos) ==
        gpu.has_async_stores);
}
