// NVRTC needs no GPU, so kernels are compiled for old, small and large cards alike. Skipped without it.
#include <fmt/format.h>

#include "backends/compiled/gpu_engine.hpp"
#include "backends/inspect.hpp"
#include "codegen/kernel_source.hpp"
#include "core/error.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/environment.hpp"

using namespace torus;
using namespace torus::test;

namespace {

void need_nvrtc() {
  if (!nvrtc_status().problem.empty()) skip_all(nvrtc_status().problem);
}

struct Target {
  SharedLayout layout;
  int architecture;
};

// Cases that between them use every file in kernels/.
std::vector<Case> covering_cases() {
  std::vector<Case> cases;
  const auto& transports = transport_policies();
  for (const SyncPolicy& sync : sync_policies()) {
    const std::size_t turn = cases.size();
    cases.push_back({"thesis",
                     "12x6",  // a summary over the links takes long to compile for long sides
                     {.backend = std::string(transports[turn % 3].name),
                      .sync = std::string(sync.name),
                      .summary = std::string(summary_policies()[(turn + 1) % summary_policies().size()].name),
                      .block = sync.launch == Launch::one_block ? Size{{12, 6, 1}, 2} : Size{{6, 6, 1}, 2}}});
  }
  cases.push_back({"convolution", "", {.backend = "scatter"}, 1, 1, Precision::f32});
  cases.push_back({"ising", "", {.backend = "shuffle", .sync = "mailbox", .halo = 2}});
  cases.push_back({"heat", "", {.backend = "shared", .sync = "mailbox", .halo = 3}, 1, 1, Precision::f32});
  cases.push_back({"heat3d", "256x256x256", {.backend = "shared", .halo = 2}});
  cases.push_back({"heat", "", {.backend = "global", .sync = "grid", .halo = 2}, 1, 1, Precision::f32});
  cases.push_back(
      {"heat", "", {.backend = "shuffle", .sync = "graph", .block = Size{{16, 16, 1}, 2}, .halo = 2}});
  cases.push_back({"yardstick",
                   "",
                   {.backend = "shuffle",
                    .sync = "graph",
                    .block = Size{{32, 1, 1}, 2},
                    .nodes_per_thread = Size{{2, 1, 1}, 2},
                    .halo = 2}});
  cases.push_back({"thesis", "4096x4096", {.backend = "shuffle", .summary = "hops"}});
  cases.push_back({"thesis", "9x5", {.backend = "shuffle", .summary = "root", .style = Style::plain}});
  cases.push_back(
      {"boundary y 0; u8 B; start A = x; start B = y\n"
       "repeat 3 { A = at(A, y, B) + south(A); B = east(B) + sum_x(B) }",
       "",
       {.backend = "shuffle"}});
  cases.push_back(
      {"histogram", "", {.backend = "global", .cache = Cache::l2, .timed = true, .time_records = true}});
  cases.push_back({"thesis", "", {.backend = "shared", .sync = example_sync}});
  // A breakdown's, with the parts left out that each policy treats in its own way.
  cases.push_back({"thesis", "", {.backend = "shuffle", .sync = "mailbox", .without = {.transport = true}}});
  cases.push_back({"thesis", "", {.backend = "shared", .sync = "cluster", .without = {.summary = true}}});
  cases.push_back({"thesis", "", {.backend = "global", .sync = "launch", .without = {.waiting = true}}});
  cases.push_back({"heat", "", {.backend = "shared", .halo = 2, .without = {.transport = true}}});
  cases.push_back(
      {"thesis", "", {.backend = "shuffle", .style = Style::plain, .without = {true, true, true}}});
  return cases;
}

// Only the platform's file and a warp's totals differ between cards. So the cases take turns at the cards,
// and one with functions and summaries goes to each.
std::vector<Target> targets_for(int architecture, std::size_t turn) {
  const GpuLimits gpu = within_reach_of_nvrtc(recorded_limits(architecture));
  std::vector<Target> targets;
  for (const Case& each : covering_cases())
    if (const bool is_due = turn++ % 3 == 0; each.choices.sync == "cluster" ? architecture >= 90 : is_due)
      targets.push_back({gpu_layouts(each.job(), each.choices, gpu).round, architecture});
  const Job job = Case{"start A = normal(); A = sin(A) + exp(-east(A)^2) / mean(A); record m = max(A)"}.job();
  const Layouts layouts =
      gpu_layouts(job, {.backend = "shuffle", .sync = architecture >= 90 ? "cluster" : "grid"}, gpu);
  targets.push_back({layouts.round, architecture});
  targets.push_back(
      {layouts.once(plan_round_with_outputs(job.program, {.asked = {true, true, {0}}})), architecture});
  return targets;
}

std::string ptx_of(const std::string& backend, const std::string& size, const std::string& sync) {
  return emit_kernel(Case{"yardstick", size}.job(), {.backend = backend, .sync = sync}, Listing::ptx, 86);
}

}  // namespace

TEST_CASE("every kernel file compiles, for sm_75, sm_86 or sm_90") {
  need_nvrtc();
  const std::size_t turn = GENERATE(0, 1, 2);
  const std::vector<Target> targets = targets_for(std::array{75, 86, 90}.at(turn), turn);
  std::vector<std::string> errors(targets.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t k = 0; k < targets.size(); ++k) {
    try {
      const Target& target = targets[k];
      const std::string code = compile_for_gpu(kernel_code(*target.layout, Platform::cuda).text,
                                               target.architecture, Math::strict, GpuCode::machine);
      if (!code.starts_with("\177ELF")) errors[k] = "no machine code";
    } catch (const Error& error) {
      errors[k] = fmt::format("kernel {} for sm_{}: {}", k, targets[k].architecture, error.what());
    }
  }
  for (const std::string& error : errors) CHECK_THAT(error, is_empty());
}

TEST_CASE("a summary's hops stay in registers, and travel by the backend's own mechanism") {
  need_nvrtc();
  const auto ptx_by = [](const char* backend) {
    return emit_kernel(Case{"start A = x; A = A / max(A)", "128"}.job(),
                       {.backend = backend, .sync = "mailbox", .summary = "root", .block = Size{{32, 1, 1}}},
                       Listing::ptx, 86);
  };
  CHECK_THAT(ptx_by("shuffle"), has_text("shfl.sync") && !has_text("ld.shared") && !has_text(".local"));
  CHECK_THAT(ptx_by("shared"), has_text("ld.shared") && !has_text("shfl.sync") && !has_text(".local"));
  CHECK_THAT(ptx_by("global"), !has_text("ld.shared") && !has_text("shfl.sync") && !has_text(".local"));
}

TEST_CASE("each backend's machine instructions are its own mechanism") {
  need_nvrtc();
  CHECK_THAT(ptx_of("shuffle", "8x4", "local"), has_text("shfl.sync") && !has_text("ld.shared"));
  CHECK_THAT(ptx_of("shared", "8x4", "local"), has_text("ld.shared") && !has_text("shfl.sync"));
  CHECK_THAT(ptx_of("global", "100x100", "grid"),
             has_text("ld.global") && !has_text("ld.shared") && !has_text("shfl.sync"));
  CHECK_THAT(ptx_of("shuffle", "100x100", "grid"),
             has_text("shfl.sync") && has_text("ld.shared") && !has_text("fma."));
}
