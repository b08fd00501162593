#include <fmt/format.h>

#include "api/output_checks.hpp"
#include "backends/inspect.hpp"
#include "cli/command.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace torus::cli {
namespace {

int architecture_from(const Arguments& arguments) {
  const auto text = arguments.value("arch");
  if (!text) return 0;
  const std::string number = text->starts_with("sm_") ? text->substr(3) : *text;
  return static_cast<int>(parse_count(number, "the number in --arch sm_N", 50, 999));
}

int emit_model(const Arguments& arguments) {
  const std::string form = arguments.value("as").value_or("cuda");
  require_one_of(form, {"cuda", "ptx"}, "--as");
  const auto path = arguments.value("output");
  if (path) require_writable(*path);

  const Request request = request_from(arguments);
  if (path) require_not_an_input(*path, files_read_by(request));
  const Task task = kernel_task_from(request);
  const std::string text = emit_kernel(task.job, task.choices, form == "ptx" ? Listing::ptx : Listing::source,
                                       architecture_from(arguments));
  if (path) {
    write_file(*path, text);
  } else {
    fmt::print("{}", text);
  }
  return 0;
}

}  // namespace

Command emit_command() {
  return {.name = "emit",
          .usage = "MODEL [--as cuda|ptx] [options]",
          .summary = "Print the generated kernel",
          .details =
              "It needs no GPU. PTX needs NVRTC, from the CUDA Toolkit. The default backend here is shuffle.",
          .examples = {"torus emit thesis --as cuda --backend shuffle",
                       "torus emit thesis --as ptx --backend shared --arch sm_86 -o thesis.ptx"},
          .groups = {what_group(),
                     how_group(),
                     {"What comes out",
                      {{"as", "FORM", "cuda (default): self-contained source. ptx: what NVRTC makes of it"},
                       {"arch", "sm_N",
                        "The GPU generation to compile for; by default this machine's, else sm_90"},
                       {.name = "output", .value = "FILE", .help = "Write it there", .letter = 'o'}}}},
          .run = emit_model};
}

}  // namespace torus::cli
