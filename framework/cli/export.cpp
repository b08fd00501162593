#include <fmt/format.h>

#include "backends/inspect.hpp"
#include "cli/command.hpp"
#include "codegen/plain/program.hpp"
#include "core/fail.hpp"
#include "core/generated_folder.hpp"
#include "formats/field_formats.hpp"
#include "runs/inspection.hpp"

namespace torus::cli {
namespace {

int export_model(const Arguments& arguments) {
  const auto path = arguments.value("output");
  if (!path) reject("which folder? Give -o DIR.");
  GeneratedFolder folder(*path);
  Request request = request_from(arguments);
  request.settings.emplace(request.settings.begin(), "style", "plain");
  const Task task = kernel_task_from(request);

  GeneratedFolder::Files files = export_program(task.job, task.choices, target_gpu_from(arguments.options));
  for (const auto& [field, data] : task.job.loaded) {
    std::string& text = files[plain::data_file_of(task.job.program.fields[field].name)];
    write_field_csv(*data, [&](std::string_view part) { text += part; });
  }
  folder.replace_with(files);
  fmt::print(
      "Wrote the program to {}. Read kernel.cu there, and run it with `make && ./program ROUNDS [FIELD]`.\n",
      *path);
  return 0;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .usage = "MODEL -o DIR [options]",
          .summary = "Write a CUDA program that runs the plain kernel without torus",
          .details =
              "It builds with make and nvcc alone. `./program ROUNDS [FIELD]` prints the values of `torus "
              "run --save\n"
              "FIELD=-`, by default of the last field, and the time of a round on standard error.\n"
              "Exporting again replaces no file that you have edited. The default backend here is shuffle.",
          .examples = {"torus export thesis --backend shared -o thesis-shared"},
          .groups = {what_group(),
                     how_group(),
                     {"What comes out",
                      {architecture_option(),
                       {.name = "output", .value = "DIR", .help = "The folder", .letter = 'o'}}}},
          .run = export_model};
}

}  // namespace torus::cli
