#include "backends/auto/remembered.hpp"

#include <fmt/format.h>

#include <sstream>

#include "backends/compiled/gpu_engine.hpp"
#include "core/cache.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace torus {

AutoMemory::AutoMemory(const Job& job, const Choices& asked, const GpuLimits& gpu) : asked_(asked) {
  // The text of a kernel that can always run stands for the model and its size.
  const Choices plain{
      .backend = "global", .sync = "launch", .timed = asked.timed, .time_records = asked.time_records};
  key_ = fmt::format("auto {} {}\n{}\n{}\n{}", version(), commit(), gpu.name, flags_for(asked),
                     kernel_source(*gpu_layouts(job, plain, gpu).round, Platform::cuda));
}

std::optional<AutoChoice> AutoMemory::recall() const {
  std::istringstream words(cache_find(key_).value_or(""));
  AutoChoice choice{asked_};
  Choices& choices = choice.choices;
  std::string block, cells;
  if (!(words >> choice.is_final >> choice.estimated_ns >> choices.backend >> choices.sync.emplace() >>
        choices.halo.emplace() >> block >> cells))
    return std::nullopt;
  choices.block = parse_size(block, "a remembered block");
  if (cells != "-") choices.nodes_per_thread = parse_size(cells, "a remembered register tile");
  return choice;
}

void AutoMemory::remember(const AutoChoice& choice) const {
  const Choices& choices = choice.choices;
  cache_store(key_,
              fmt::format("{:d} {:.0f} {} {} {} {} {}", choice.is_final, choice.estimated_ns, choices.backend,
                          choices.sync.value(), choices.halo.value_or(1), to_string(choices.block.value()),
                          choices.nodes_per_thread ? to_string(*choices.nodes_per_thread) : "-"));
}

}  // namespace torus
