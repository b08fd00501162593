#include "runs/inspection.hpp"

#include "core/text.hpp"
#include "runs/json.hpp"

namespace torus {

Option explained_records_option() {
  return {"every", "1", "Explain rounds that are timed with their records"};
}

Task task_to_explain(const Request& request, const Settings& options) {
  Task task = resolve(request);
  const auto every = value_of(options, "every");
  if (every) require_one_of(*every, {"1"}, "--every");
  task.choices.time_records = every.has_value();
  return task;
}

std::optional<PlannedKernel> plan_to_explain(const Task& task, const Settings& options) {
  if (!value_of(options, "arch")) return std::nullopt;
  return plan_for_gpu(task.job, task.choices, target_gpu_from(options));
}

std::string explanation_as_json(const Explanation& round, const std::optional<PlannedKernel>& planned) {
  nlohmann::ordered_json object({{"once", round.once},
                                 {"each_round", round.each_round},
                                 {"dropped", round.dropped},
                                 {"movable", round.movable},
                                 {"only_checked", round.only_checked},
                                 {"exchanges", round.exchanges},
                                 {"summaries", round.summaries}});
  if (planned) {
    object["planned_for"] = planned->gpu.name;
    object["flags"] = planned->flags;
  }
  return json_for_users(object);
}

Task kernel_task_from(Request request) {
  request.settings.emplace(request.settings.begin(), "backend", "shuffle");
  return resolve(request);
}

std::string map_as_json(const NodeMap& map, const Program& program, const std::optional<LinkSpeed>& speed) {
  const KernelDescription& kernel = map.kernel;
  const NetworkUse& use = map.use;
  nlohmann::ordered_json reads, messages, route_hops, predicted_ns;
  nlohmann::ordered_json link_load{{"max", nullptr}, {"mean", nullptr}};
  if (use.reads)
    reads = {{"all", use.reads->all()},       {"registers", use.reads->registers},
             {"shuffle", use.reads->shuffle}, {"shared", use.reads->shared},
             {"global", use.reads->global},   {"wrapping", use.reads->wrapping}};
  if (use.figures) {
    messages = use.figures->messages;
    route_hops = use.figures->route_hops;
    link_load = {{"max", use.figures->most_load}, {"mean", use.figures->mean_load}};
    if (speed) predicted_ns = use.figures->predicted_ns(*speed);
  }
  nlohmann::ordered_json object({{"size", to_string(program.size)},
                                 {"copies", program.copies},
                                 {"backend", map.backend},
                                 {"planned_for", map.gpu.name},
                                 {"flags", map.flags},
                                 {"block", to_string(kernel.block)},
                                 {"nodes_per_thread", to_string(kernel.nodes_per_thread)},
                                 {"blocks", kernel.blocks},
                                 {"tiles_per_block", kernel.tiles_per_block},
                                 {"threads_per_block", kernel.threads_per_block},
                                 {"threads", kernel.blocks * kernel.threads_per_block},
                                 {"surplus_threads", kernel.surplus_threads},
                                 {"reads", reads},
                                 {"cache", to_string(kernel.cache)},
                                 {"exchanges", kernel.exchanges},
                                 {"hop_steps", kernel.hop_steps},
                                 {"hop_messages", kernel.hop_messages},
                                 {"messages", messages},
                                 {"route_hops", route_hops},
                                 {"link_load", link_load},
                                 {"predicted_ns", predicted_ns},
                                 {"depends_on_data", use.depends_on_data},
                                 {"network_notes", use.notes},
                                 {"links", use.network.links()},
                                 {"diameter", use.network.diameter()},
                                 {"mean_hops", use.network.mean_hops()},
                                 {"bisection", use.network.bisection()}});
  if (const std::optional<Cut>& cut = map.cut) {
    const auto in_words = [&](Vec sides) { return to_string(Size{sides, program.size.dimensions}); };
    object["ranks"] = in_words(cut->shape.parts);
    object["between_ranks"] = {{"part", in_words(cut->extent_of(cut->ranks() - 1))},
                               {"ghost", in_words(cut->shape.ghost)},
                               {"messages", map.traffic.messages},
                               {"bytes", map.traffic.bytes},
                               {"predicted_ns", nullptr}};
    if (speed) object["between_ranks"]["predicted_ns"] = map.traffic.predicted_ns(*speed);
  }
  return json_for_users(object);
}

Option architecture_option() {
  return {"arch", "GPU",
          "What to plan for: a generation such as sm_86, or a card such as \"RTX 3060 Laptop\". By default "
          "this machine's GPU, else an H100"};
}

TargetGpu target_gpu_from(const Settings& options) {
  const auto text = value_of(options, "arch");
  if (!text) return 0;
  // 86, 8.6 and sm86 are an architecture, and 3060 is a card.
  std::string number = lower_case(*text);
  const bool has_prefix = number.starts_with("sm");
  number.erase(0, number.starts_with("sm_") ? 3 : has_prefix ? 2 : 0);
  if (number.size() > 2 && number[number.size() - 2] == '.') number.erase(number.size() - 2, 1);
  const bool is_short_number =
      !number.empty() && number.size() <= 3 && number.find_first_not_of("0123456789") == std::string::npos;
  if (!has_prefix && !is_short_number) return card_named(*text, "--arch");
  return static_cast<int>(parse_count(number, "the number in --arch sm_N", 50, 999));
}

Option listing_option() {
  return {"as", "FORM", "cuda (default): the source, for nvcc or NVRTC. ptx: what NVRTC makes of it"};
}

std::string kernel_listing(const Request& request, const Settings& options) {
  const std::string form = value_of(options, "as").value_or("cuda");
  require_one_of(form, {"cuda", "ptx"}, "--as");
  const Task task = kernel_task_from(request);
  return emit_kernel(task.job, task.choices, form == "ptx" ? Listing::ptx : Listing::source,
                     target_gpu_from(options));
}

}  // namespace torus
