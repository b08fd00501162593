// What `explain`, `map` and `emit` say of a request, for the commands and the library alike. Of `options`,
// each function takes what it needs and passes over the rest.
#pragma once

#include "backends/inspect.hpp"
#include "runs/request.hpp"

namespace torus {

Option explained_records_option();  // --every
Task task_to_explain(const Request& request, const Settings& options);
// What a round works out is the same on every card. With --arch, this is how that one would run it.
std::optional<PlannedKernel> plan_to_explain(const Task& task, const Settings& options);
std::string explanation_as_json(const Explanation& round, const std::optional<PlannedKernel>& planned);

// For showing a kernel without running it. Unless told otherwise that is the `shuffle` kernel, since `auto`
// would also change the sync and the placement.
Task kernel_task_from(Request request);

std::string map_as_json(const NodeMap& map, const Program& program, const std::optional<LinkSpeed>& speed);

Option architecture_option();  // --arch, for a GPU that need not be here
TargetGpu target_gpu_from(const Settings& options);
Option listing_option();  // --as
std::string kernel_listing(const Request& request, const Settings& options);

}  // namespace torus
