#include "cli/command.hpp"

#include "cli/map/views.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/png.hpp"
#include "runs/inspection.hpp"
#include "runs/link_options.hpp"
#include "runs/output_checks.hpp"

namespace torus::cli {
namespace {

// What the command is to write. Whatever can be wrong with it is said before anything is worked out.
struct MapFiles {
  std::optional<std::string> picture, links;
  std::string view;
};

MapFiles map_files_from(const Arguments& arguments, const Request& request) {
  MapFiles files{arguments.value("output"), arguments.value("links"),
                 arguments.value("draw").value_or("placement")};
  require_one_of(files.view, {"placement", "loads", "steps"}, "--draw");
  if (arguments.has("draw") && !files.picture) reject("--draw chooses the picture, so it needs -o FILE.png");
  if (files.picture && !lower_case(*files.picture).ends_with(".png"))
    reject("the map is saved as a PNG, so {} must end in .png", *files.picture);
  if (files.links && *files.links != "-" && !lower_case(*files.links).ends_with(".csv"))
    reject("--links writes CSV, so {} must end in .csv", *files.links);
  if (files.links == "-" && arguments.has("json"))
    reject("--links - and --json both go to standard output; give --links a file");
  for (const auto& path : {files.picture, files.links}) {
    if (!path) continue;
    require_writable(*path);
    require_not_an_input(*path, files_read_by(request));
  }
  return files;
}

Image picture_of(const std::string& view, const NodeMap& map, const Size& size) {
  if (view == "placement") return placement_picture(map, size);
  return view == "loads" ? loads_picture(map.use, size) : steps_picture(map, size);
}

int map_model(const Arguments& arguments) {
  const Request request = request_from(arguments);
  const MapFiles files = map_files_from(arguments, request);
  const std::optional<LinkSpeed> speed = link_speed_from(arguments.options);
  const Task task = kernel_task_from(request);
  const Program& program = task.job.program;
  if (files.links || files.view != "placement")
    require_traceable(program.size, files.links ? "--links" : "--draw " + files.view);

  const NodeMap map = map_nodes(task.job, task.choices, target_gpu_from(arguments.options));
  if ((files.links || files.view == "loads") && !map.use.figures) refuse("{}", map.use.notes.back());
  if (files.picture) write_png(*files.picture, picture_of(files.view, map, program.size));
  if (files.links) write_links(*files.links, map.use);
  if (files.links == "-") {
    for (const std::string& text : map.use.notes) note(text);
  } else if (arguments.has("json")) {
    fmt::print("{}", map_as_json(map, program, speed));
  } else {
    print_map(map, program, speed);
  }
  return 0;
}

}  // namespace

Command map_command() {
  return {
      .name = "map",
      .usage = "MODEL [options]",
      .summary = "Show how nodes fall onto threads, warps and blocks, and how their reads travel",
      .details =
          "It runs no kernel. It plans for --arch, this machine's GPU or an H100. The default backend here "
          "is shuffle.\n"
          "It also routes a round's messages over the torus's own links; framework/README.md has the rules.",
      .examples = {"torus map yardstick --backend shuffle --block 16x16",
                   "torus map thesis --size 256x39 --block 256 -o map.png",
                   "torus map thesis --size 400x400 --arch \"RTX 3060 Laptop\"",
                   "torus map thesis --summary hops --link-latency 40 --link-bandwidth 2"},
      .groups =
          {what_group(),
           how_group(),
           {"Another GPU", {architecture_option()}},
           {"A torus machine", link_options()},
           {"What comes out",
            {{.name = "output", .value = "FILE.png", .help = "Save a picture", .letter = 'o'},
             {"draw", "WHAT", "In that picture: placement (default), the links' loads, or a summary's steps"},
             {"links", "FILE.csv", "Save each one-way link's messages and bytes per round; - prints them"},
             json_option()}}},
      .run = map_model};
}

}  // namespace torus::cli
