#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "backends/inspect.hpp"
#include "cli/command.hpp"
#include "cli/json.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "domain/metrics.hpp"
#include "formats/png.hpp"
#include "formats/terminal.hpp"

namespace torus::cli {
namespace {

Colour colour_of(const ThreadPlace& place) {
  // Steps of the golden ratio keep the hues of nearby blocks apart, however many there are.
  const double hue = static_cast<double>(place.block % 4096) * std::numbers::phi;
  const double lightness = std::array{95, 160, 120, 185}[place.warp % 4];
  const auto channel = [&](double shift) {
    return static_cast<std::uint8_t>(lightness + 68 * std::cos(2 * std::numbers::pi * (hue + shift)));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

// The upper half of the character is one node, and its lower half the next row's.
std::string coloured_cell(const ThreadPlace& upper, const std::optional<ThreadPlace>& lower) {
  return foreground_code(colour_of(upper)) + (lower ? background_code(colour_of(*lower)) : "") + "▀";
}

char letter_of(const ThreadPlace& place) {
  return static_cast<char>((place.warp % 2 == 0 ? 'A' : 'a') + place.block % 26);
}

// Both pictures show which block and warp hold each node in the layer z = 0: a hue per block and a lightness
// per warp. Of a torus too large for either, it shows the first corner.
Image map_image(const NodeMap& map, const Size& size) {
  constexpr std::int64_t most_nodes = 2048, aim_pixels = 1024, most_zoom = 32;
  const std::int64_t width = std::min(size.sides.x, most_nodes), height = std::min(size.sides.y, most_nodes);
  const std::int64_t zoom = std::clamp<std::int64_t>(aim_pixels / std::max(width, height), 1, most_zoom);
  Image image = blank_image(width * zoom, height * zoom);
  const auto place_at = [&](std::int64_t x, std::int64_t y) { return map.place_of({x / zoom, y / zoom, 0}); };
  for (std::int64_t y = 0; y < image.height; ++y) {
    for (std::int64_t x = 0; x < image.width; ++x) {
      const ThreadPlace place = place_at(x, y);
      const bool on_border = zoom > 2 && ((x > 0 && place_at(x - 1, y).block != place.block) ||
                                          (y > 0 && place_at(x, y - 1).block != place.block));
      if (!on_border) image.at(x, y) = colour_of(place);
    }
  }
  return image;
}

std::string map_in_terminal(const NodeMap& map, const Size& size, const Terminal& terminal) {
  const int rows_per_line = terminal.colour ? 2 : 1;
  const std::int64_t width = std::min<std::int64_t>(size.sides.x, terminal.columns);
  const std::int64_t height =
      std::min<std::int64_t>(size.sides.y, std::int64_t{terminal.rows} * rows_per_line);
  std::string text = terminal.colour ? "A hue per block, a shade per warp"
                                     : "A letter per block, in capitals for even warps";
  if (width * height < size.volume()) text += fmt::format("; the first {}x{} nodes", width, height);
  text += '\n';
  for (std::int64_t y = 0; y < height; y += rows_per_line) {
    for (std::int64_t x = 0; x < width; ++x) {
      const ThreadPlace place = map.place_of({x, y, 0});
      if (terminal.colour) {
        text +=
            coloured_cell(place, y + 1 < height ? std::optional(map.place_of({x, y + 1, 0})) : std::nullopt);
      } else {
        text += letter_of(place);
      }
    }
    text += terminal.colour ? "\033[0m\n" : "\n";
  }
  return text;
}

std::int64_t all_reads(const LinkCounts& links) {
  return links.registers + links.shuffle + links.shared + links.global;
}

void print_map(const NodeMap& map, const Program& program) {
  const auto row = [](const char* label, auto value, const std::string& remark = "") {
    fmt::print("  {:<18}{:>14}{}\n", label, value, remark.empty() ? "" : "  " + remark);
  };
  const KernelDescription& kernel = map.kernel;
  fmt::print("Placement of {} on {}\n  {}\n", to_string(program.size), map.planned_for, map.flags);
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

  fmt::print("Reads of neighbours per round\n");
  row("all", all_reads(kernel.links));
  row("registers", kernel.links.registers, "within a thread");
  row("shuffle", kernel.links.shuffle, "within a warp");
  row("shared", kernel.links.shared, "through shared memory");
  row("global", kernel.links.global,
      "through global memory, served by " + std::string(to_string(kernel.cache)));
  row("wrapping", kernel.links.wrapping, "of all these cross an edge");
  row("exchanges", kernel.exchanges);
  if (kernel.hop_steps > 0) {
    row("hop steps", kernel.hop_steps, "for summaries");
    row("hop messages", kernel.hop_messages);
  }

  const TorusMetrics metrics = metrics_of(program.size);
  fmt::print("The torus as a network\n");
  row("diameter", metrics.diameter, "hops");
  row("mean hops", fmt::format("{:.10g}", metrics.mean_hops), "to all nodes, itself included");
  row("bisection", metrics.bisection, "one-way links");
  fmt::print("\n{}", map_in_terminal(map, program.size, terminal_of(stdout)));
}

nlohmann::ordered_json map_as_json(const NodeMap& map, const Program& program) {
  const KernelDescription& kernel = map.kernel;
  const TorusMetrics metrics = metrics_of(program.size);
  return {{"size", to_string(program.size)},
          {"copies", program.copies},
          {"backend", map.backend},
          {"planned_for", map.planned_for},
          {"flags", map.flags},
          {"block", to_string(kernel.block)},
          {"nodes_per_thread", to_string(kernel.nodes_per_thread)},
          {"blocks", kernel.blocks},
          {"tiles_per_block", kernel.tiles_per_block},
          {"threads_per_block", kernel.threads_per_block},
          {"threads", kernel.blocks * kernel.threads_per_block},
          {"surplus_threads", kernel.surplus_threads},
          {"reads",
           {{"all", all_reads(kernel.links)},
            {"registers", kernel.links.registers},
            {"shuffle", kernel.links.shuffle},
            {"shared", kernel.links.shared},
            {"global", kernel.links.global},
            {"wrapping", kernel.links.wrapping}}},
          {"cache", to_string(kernel.cache)},
          {"exchanges", kernel.exchanges},
          {"hop_steps", kernel.hop_steps},
          {"hop_messages", kernel.hop_messages},
          {"diameter", metrics.diameter},
          {"mean_hops", metrics.mean_hops},
          {"bisection", metrics.bisection}};
}

int map_model(const Arguments& arguments) {
  const auto path = arguments.value("output");
  if (path) {
    if (!lower_case(*path).ends_with(".png"))
      reject("the map is saved as a PNG, so {} must end in .png", *path);
    require_writable(*path);
  }
  const Task task = kernel_task_from(request_from(arguments));
  const NodeMap map = map_nodes(task.job, task.choices);
  if (path) write_png(*path, map_image(map, task.job.program.size));
  if (arguments.has("json")) {
    print_json(map_as_json(map, task.job.program));
  } else {
    print_map(map, task.job.program);
  }
  return 0;
}

}  // namespace

Command map_command() {
  return {
      .name = "map",
      .usage = "MODEL [options]",
      .summary = "Show how nodes fall onto threads, warps and blocks, and how their reads travel",
      .details = "It runs nothing. Without a GPU it plans for an H100. The default backend here is shuffle.",
      .examples = {"torus map yardstick --backend shuffle --block 16x16",
                   "torus map thesis --size 256x39 --block 256 -o map.png"},
      .groups = {what_group(),
                 how_group(),
                 {"What comes out",
                  {{.name = "output", .value = "FILE.png", .help = "Save the picture", .letter = 'o'},
                   json_option()}}},
      .run = map_model};
}

}  // namespace torus::cli
