// Layouts are planned from a GPU's limits as data, so none of this needs one.
#include <set>

#include "backends/auto/candidates.hpp"
#include "backends/auto/remembered.hpp"
#include "backends/compiled/gpu_engine.hpp"
#include "codegen/kernel_source.hpp"
#include "layout/schedule.hpp"
#include "layout/search.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"

using namespace torus;

namespace {

Layout layout_of(const std::string& model, const std::string& size, const Choices& choices,
                 const GpuLimits& gpu = h100_limits()) {
  return *gpu_layouts(test::Case{model, size}.job(), choices, gpu).round;
}

Layout favourite(const std::string& model, const std::string& size, const GpuLimits& gpu,
                 const Choices& choices = {}) {
  return *auto_candidates(test::Case{model, size}.job(), choices, gpu).at(0).layout;
}

}  // namespace

TEST_CASE("256x39 with --block 256 is 39 blocks of 256", "[layout]") {
  const Size block{{256, 1, 1}, 1};
  for (const Layout& layout : {layout_of("thesis", "256x39", {.backend = "shuffle", .block = block}),
                               favourite("yardstick", "256x39", h100_limits(), {.block = block})}) {
    CHECK(layout.grid.blocks == 39);
    CHECK(layout.tiling.block_threads() == 256);
  }
}

TEST_CASE("a thread gets more nodes only when the blocks would not all be resident", "[layout]") {
  CHECK(layout_of("thesis", "100x100", {.backend = "shared"}).tiling.register_tile.volume() == 1);
  const Layout large = layout_of("thesis", "2048x2048", {.backend = "shared"});
  CHECK(large.grid.blocks <= std::int64_t{132} * large.grid.blocks_per_sm);
  CHECK(large.tiling.register_tile.volume() * describe_layout(large).tiles_per_block >= 16);
}

TEST_CASE("very many copies of a tiny torus get tiles of their own size", "[layout]") {
  const auto [model, size] =
      GENERATE(table<std::string, std::string>({{"thesis", "3x2"}, {"yardstick", "8x4"}}));
  const Job job = test::Case{.model = model, .size = size, .copies = 10'000}.job();
  CHECK(gpu_layouts(job, {.backend = "shuffle"}, h100_limits()).round->tiling.tile() ==
        job.program.size.sides);
}

TEST_CASE("the default layout does not depend on the backend", "[layout]") {
  const Size usual{{256, 1, 1}, 1};
  const auto [model, size, choices] = GENERATE_COPY(
      table<std::string, std::string, Choices>({{"thesis", "100x100", {}},
                                                {"thesis", "320x320", {}},
                                                {"thesis", "1000x1000", {}},
                                                {"thesis", "100x100", {.sync = "cluster"}},
                                                {"yardstick", "64x64", {.sync = "local"}},
                                                {"thesis", "100x100", {.sync = "mailbox", .block = usual}},
                                                {"thesis", "100x100", {.style = Style::plain}},
                                                {"heat3d", "", {.sync = "launch"}},
                                                {"yardstick", "4096x4096", {.sync = "graph", .halo = 8}}}));
  for (const GpuLimits& gpu : {h100_limits(), rtx3060_laptop_limits()}) {
    if (choices.sync == "cluster" && gpu.cluster_blocks == 0) continue;
    std::set<std::string> layouts;
    for (const char* backend : {"shuffle", "shared", "global"}) {
      Choices each = choices;
      each.backend = backend;
      const KernelDescription kernel = describe_layout(layout_of(model, size, each, gpu));
      layouts.insert(to_string(kernel.block) + " " + to_string(kernel.nodes_per_thread) + " " +
                     to_string(kernel.schedule));
    }
    INFO(model << " " << size << " " << flags_for(choices) << " on " << gpu.name);
    CHECK(layouts.size() == 1);
  }
}

TEST_CASE("what cannot run is refused with the reason and the limit", "[layout]") {
  const Size one{{1, 1, 1}, 1};
  CHECK_THROWS_WITH(
      layout_of("thesis", "", {.backend = "shared", .sync = "cluster"}, rtx3060_laptop_limits()),
      has_text("sm_90") && has_text("sm_86"));
  CHECK_THROWS_WITH(layout_of("thesis", "", {.backend = "shared", .block = Size{{64, 32, 1}, 2}}),
                    has_text("limit of 1024"));
  CHECK_THROWS_WITH(layout_of("thesis", "2048x2048", {.backend = "shared", .nodes_per_thread = one}),
                    has_text("all blocks on the GPU at once"));
  CHECK_THROWS_WITH(layout_of("thesis", "1000x1000", {.backend = "shared", .sync = "local"}),
                    has_text("one block"));
  CHECK_THROWS_WITH(layout_of("thesis", "", {.backend = "shared", .halo = 2}), has_text("summaries"));
  CHECK_THROWS_WITH(
      layout_of("yardstick", "",
                {.backend = "shared", .block = Size{{8, 8, 1}, 2}, .nodes_per_thread = one, .halo = 4}),
      has_text("leaves nothing"));
  CHECK_THROWS_WITH(
      layout_of("heat", "8192x8192",
                {.backend = "shuffle", .sync = "graph", .block = Size{{256, 1, 1}, 2}, .halo = 48}),
      has_text("too deep for a streaming tile"));
  CHECK_THROWS_WITH(favourite("heat", "", h100_limits(),
                              {.block = Size{{4, 4, 1}, 2}, .nodes_per_thread = one, .halo = 12}),
                    has_text("leaves nothing"));
  CHECK_THROWS_WITH(layout_of("heat", "", {.backend = "scatter", .sync = "mailbox"}),
                    has_text("global memory"));
  CHECK_THROWS_WITH(layout_of("heat", "", {.backend = "global", .cache = Cache::l1}),
                    has_text("--sync local"));
}

TEST_CASE("the flags that describe a layout ask for that layout", "[layout]") {
  for (const Layout& layout :
       {favourite("yardstick", "100x100", h100_limits()), favourite("thesis", "4096x4096", h100_limits()),
        favourite("yardstick", "8192x8192", h100_limits()), favourite("heat3d", "256x256x256", h100_limits()),
        layout_of("thesis", "2048x2048", {.backend = "shuffle"}),
        *gpu_layouts(test::Case{"heat", "16x16", {}, 1, 100000}.job(), {.backend = "shuffle"}, h100_limits())
             .round}) {
    const Layout again =
        *rank_layouts(layout.plan, layout.math, choices_for(layout, {}), h100_limits(), Aim::defaults, 1)[0]
             .layout;
    CHECK(kernel_source(again, Platform::cuda) == kernel_source(layout, Platform::cuda));
  }
}

TEST_CASE("auto avoids the grid barrier on a large GPU", "[auto]") {
  const Layout small = favourite("yardstick", "100x100", h100_limits());
  CHECK(small.sync->name == "mailbox");
  CHECK(small.tiling.depth >= 4);
  CHECK(favourite("thesis", "100x100", h100_limits()).sync->name == "cluster");
  CHECK(favourite("yardstick", "8192x8192", h100_limits()).schedule == &streaming_schedule());
  CHECK(favourite("thesis", "8x4", h100_limits()).sync->name == "local");
}

TEST_CASE("--sync auto keeps the backend, and tries several syncs for it", "[auto]") {
  const std::string backend = GENERATE("shuffle", "shared", "global");
  std::set<std::string> syncs;
  for (const RankedLayout& each :
       auto_candidates(test::Case{"thesis"}.job(), {.backend = backend, .sync = "auto"}, h100_limits())) {
    CHECK(each.layout->transport->name == backend);
    if (each.layout->tiling.register_tile.volume() == 1) syncs.insert(each.layout->sync->name);
  }
  CHECK(syncs == std::set<std::string>{"cluster", "graph", "mailbox"});  // the defaults, at the least
}

TEST_CASE("auto suits a laptop: no cluster, and little repeated arithmetic where f64 is slow", "[auto]") {
  const GpuLimits laptop = rtx3060_laptop_limits();
  for (const char* model : {"thesis", "yardstick", "heat3d"})
    for (const RankedLayout& each : auto_candidates(test::Case{model}.job(), {}, laptop)) {
      CHECK(each.layout->sync->name != "cluster");
      CHECK(each.layout->workspace.shared <= laptop.shared_per_block);
      if (each.layout->sync->launch == Launch::cooperative)
        CHECK(each.layout->grid.blocks <= std::int64_t{30} * each.layout->grid.blocks_per_sm);
    }
  const auto work_per_node = [](const Layout& layout) {
    return static_cast<double>(layout.tiling.tiles().volume() * layout.tiling.tile().volume()) /
           static_cast<double>(layout.plan->size.volume());
  };
  CHECK(work_per_node(favourite("yardstick", "100x100", laptop)) < 2);
  CHECK(work_per_node(favourite("yardstick", "100x100", h100_limits())) > 4);
  CHECK(favourite("yardstick", "4096x4096", laptop).tiling.depth <
        favourite("yardstick", "4096x4096", h100_limits()).tiling.depth);
}

TEST_CASE("whatever auto may choose needs at most a tenth more memory than the fields", "[auto]") {
  const std::string model = GENERATE("yardstick", "thesis");
  const std::string size = GENERATE("100x100", "178x178", "316x316", "1000x1000", "31622x31622");
  for (const GpuLimits& gpu : {h100_limits(), rtx3060_laptop_limits()})
    for (const RankedLayout& each : auto_candidates(test::Case{model, size}.job(), {}, gpu)) {
      INFO(model << " " << size << " " << gpu.name << " " << flags_for(choices_for(*each.layout, {})));
      const std::int64_t field = 8 * each.layout->domain().stride();
      CHECK(each.layout->workspace.global - (each.layout->schedule->facts.works_in_place ? field : 0) <=
            3 * field / 10);
    }
}

TEST_CASE("auto remembers a choice for that model, size and GPU alone", "[auto]") {
  GpuLimits gpu = h100_limits();
  gpu.name = "a GPU that only this test knows";
  const Job job = test::Case{"yardstick"}.job();
  const Choices chosen = choices_for(favourite("yardstick", "", gpu), {});
  AutoMemory(job, {}, gpu).remember({chosen, 200, true});
  CHECK(flags_for(AutoMemory(job, {}, gpu).recall().value().choices) == flags_for(chosen));
  CHECK_FALSE(AutoMemory(test::Case{"yardstick", "100x101"}.job(), {}, gpu).recall());
  CHECK_FALSE(AutoMemory(test::Case{"heat"}.job(), {}, gpu).recall());
  gpu.name += " not";
  CHECK_FALSE(AutoMemory(job, {}, gpu).recall());
}

TEST_CASE("a round that would outlast a display's watchdog is sliced, or refused", "[layout]") {
  GpuLimits gpu = rtx3060_laptop_limits();
  gpu.watchdog = true;
  CHECK(layout_of("long_sum", "", {.backend = "global", .timed = true}, gpu).sync->name == "launch");
  CHECK_FALSE(favourite("long_sum", "", gpu, {.timed = true}).is_persistent());
  CHECK_THROWS_WITH(layout_of("long_sum", "", {.backend = "global", .sync = "grid", .timed = true}, gpu),
                    has_text("--sync launch"));
  gpu.watchdog = false;
  CHECK(layout_of("long_sum", "", {.backend = "global", .timed = true}, gpu).sync->name == "grid");
}

TEST_CASE("a launch on a slow GPU is cut into slices that its watchdog allows", "[layout]") {
  const Layout layout = layout_of("long_sum", "", {.backend = "global", .sync = "launch", .timed = true},
                                  rtx3060_laptop_limits());
  // 10^10 terms of some 25 operations, at 60 a cycle, take about three seconds.
  CHECK(layout.blocks_of_work() / layout.grid.blocks >= 25);
}
