#include "cli/command.hpp"

namespace torus::cli {

const std::vector<Command>& commands() {
  // clang-format off
  static const std::vector<Command> all{
      run_command(),
      verify_command(),
      bench_command(),
      study_command(),
      report_command(),
      compare_command(),
      map_command(),
      explain_command(),
      emit_command(),
      export_command(),
      devices_command(),
      models_command(),
  };
  // clang-format on
  return all;
}

}  // namespace torus::cli
