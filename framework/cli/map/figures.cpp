// What `map` counts, as text and as JSON.
#include <fmt/format.h>

#include "cli/map/views.hpp"
#include "core/text.hpp"

namespace torus::cli {
namespace {

void row(const char* label, const auto& value, const std::string& remark = "") {
  fmt::print("  {:<18}{:>14}{}\n", label, value, remark.empty() ? "" : "  " + remark);
}

std::string rounded(double value) { return fmt::format("{:.10g}", value); }

void print_cut(const NodeMap& map, const std::optional<LinkSpeed>& speed) {
  const Cut& cut = *map.cut;
  const auto in_words = [&](Vec sides) { return to_string(Size{sides, cut.whole.dimensions}); };
  fmt::print("Cut of {} over {}\n", to_string(cut.whole), counted(cut.ranks(), "rank"));
  row("ranks", in_words(cut.shape.parts));
  row("largest part", in_words(cut.extent_of(cut.ranks() - 1)), "the blocks and reads below are of one part");
  row("ghost cells", in_words(cut.shape.ghost), "deep, on each side");
  row("messages", rounded(map.traffic.messages), "from a rank, per round");
  row("bytes", rounded(map.traffic.bytes));
  if (speed)
    row("predicted ns", rounded(map.traffic.predicted_ns(*speed)),
        "per round between the ranks: a projection, not a measurement");
}

void print_placement(const NodeMap& map, const Program& program) {
  const KernelDescription& kernel = map.kernel;
  fmt::print("Placement of {} on {}\n  {}\n", to_string(program.size), map.gpu.name, map.flags);
  row("nodes", program.nodes() * program.copies,
      program.copies > 1 ? fmt::format("in {} copies", program.copies) : "");
  const std::string turns = kernel.schedule == ScheduleName::streaming
                                ? fmt::format("each streams down up to {} rows", kernel.tiles_per_block)
                                : fmt::format("each takes up to {} tiles in turn", kernel.tiles_per_block);
  row("blocks", kernel.blocks, kernel.tiles_per_block > 1 ? turns : "");
  row("threads per block", kernel.threads_per_block, "as " + to_string(kernel.block));
  row("threads", kernel.blocks * kernel.threads_per_block);
  row("surplus threads", kernel.surplus_threads, "hold no node");
  row("nodes per thread", to_string(kernel.nodes_per_thread));
}

void print_reads(const NodeMap& map) {
  const KernelDescription& kernel = map.kernel;
  fmt::print("Reads of neighbours per round\n");
  if (const std::optional<LinkCounts>& reads = map.use.reads) {
    row("all", reads->all());
    row("registers", reads->registers, "within a thread");
    row("shuffle", reads->shuffle, "within a warp");
    row("shared", reads->shared, "through shared memory");
    row("global", reads->global, "through global memory, served by " + std::string(to_string(kernel.cache)));
    row("wrapping", reads->wrapping, "of all these cross an edge");
  } else {
    row("all", "not counted", "see the note below");
  }
  row("exchanges", kernel.exchanges);
  if (kernel.hop_steps > 0) {
    row("hop steps", kernel.hop_steps, "for summaries");
    row("hop messages", kernel.hop_messages);
  }
}

void print_network(const NetworkUse& use, const Program& program, const std::optional<LinkSpeed>& speed) {
  fmt::print("The torus as a network{}\n", program.copies > 1 ? ", for one copy" : "");
  row("links", use.network.links(), "one-way");
  row("diameter", use.network.diameter(), "hops");
  row("mean hops", rounded(use.network.mean_hops()), "to all nodes, itself included");
  row("bisection", use.network.bisection(), "one-way links");
  if (const std::optional<NetworkFigures>& figures = use.figures) {
    row("messages", fmt::format("{:.0f}", figures->messages), "per round");
    row("route hops", rounded(figures->route_hops), "links that a message crosses, on average");
    row("link load, max", rounded(figures->most_load), "messages per round");
    row("link load, mean", rounded(figures->mean_load));
    if (speed)
      row("predicted ns", rounded(figures->predicted_ns(*speed)),
          fmt::format("per round at {} ns a hop and {} GB/s: a model, not a measurement", speed->latency_ns,
                      speed->bytes_per_ns));
  }
  for (const std::string& note : use.notes) fmt::print("  Note: {}\n", note);
}

}  // namespace

void print_map(const NodeMap& map, const Program& program, const std::optional<LinkSpeed>& speed) {
  if (map.cut) print_cut(map, speed);
  print_placement(map, program);
  print_reads(map);
  print_network(map.use, program, speed);
  fmt::print("\n{}", placement_in_terminal(map, program.size, terminal_of(stdout)));
}

}  // namespace torus::cli
