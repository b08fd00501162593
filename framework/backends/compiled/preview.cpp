#include "backends/compiled/preview.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "engine/survey.hpp"

namespace torus {

Preview::Preview(Device& device, FieldMemory& memory, PreviewPlan plan, KernelSpec spec, int idle_fields)
    : device_(device), memory_(memory), where_(std::move(plan)), launcher_(device, memory, std::move(spec)) {
  const Plan& work = where_.plan;
  std::array<std::int64_t, 2> written{};
  for (int stage = 0; stage < work.exchanges(); ++stage) {
    const std::int64_t fields = work.scatter_slots() > 0 ? work.slots() + work.scatter_slots()
                                                         : std::ssize(work.phases[stage].outputs);
    written.at(stage % 2) = std::max(written.at(stage % 2), fields);
  }
  if (work.scatter_slots() > 0) written[0] = work.slots() + work.scatter_slots();
  if (written[0] > idle_fields) scratch_[0] = memory.allocate(memory.bytes_for(written[0]));
  scratch_[1] = memory.allocate(memory.bytes_for(written[1]));
  saves_ = memory.allocate(memory.bytes_for(std::ssize(where_.saved)));
  figures_ = memory.allocate(8 * work.copies * std::ssize(work.goals.figures));
  bins_ = memory.allocate(8 * work.copies * work.goals.bin_count);
  surveys_ = memory.allocate(where_.has_surveys ? limits::fields * sizeof(math::FieldSurvey) : 0);
}

Observation Preview::run(const Program& program, kernel::Arguments args) {
  const std::int64_t per_copy = std::ssize(where_.plan.goals.figures),
                     bin_count = where_.plan.goals.bin_count;
  args.saves = saves_.get();
  args.figures = reinterpret_cast<double*>(figures_.get());
  args.bins = reinterpret_cast<kernel::u64*>(bins_.get());
  args.surveys = reinterpret_cast<math::FieldSurvey*>(surveys_.get());
  const std::int64_t surveyed = where_.has_surveys ? std::ssize(program.fields) : 0;
  device_.clear(args.surveys, surveyed * static_cast<std::int64_t>(sizeof(math::FieldSurvey)));
  device_.clear(args.bins, 8 * program.copies * bin_count);
  launcher_.once(args, {scratch_[0] ? scratch_[0].get() : static_cast<char*>(args.out), scratch_[1].get()});
  const auto figures = memory_.get_array<double>(args.figures, program.copies * per_copy);
  const auto bins = memory_.get_array<kernel::u64>(args.bins, program.copies * bin_count);

  Observation seen;
  for (std::size_t record = 0; record < where_.record_at.size(); ++record) {
    std::vector<double>& values = seen.records.emplace_back();
    const int at = where_.record_at[record];
    const auto& histogram = program.records[record].histogram;
    for (std::int64_t copy = 0; at >= 0 && copy < program.copies; ++copy) {
      if (!histogram) values.push_back(math::canonical(figures[copy * per_copy + at]));
      for (int bin = 0; histogram && bin < histogram->bins; ++bin)
        values.push_back(static_cast<double>(bins[copy * bin_count + at + bin]));
    }
  }
  for (std::int64_t copy = 0; where_.until_at >= 0 && copy < program.copies; ++copy)
    seen.until_holds.push_back(figures[copy * per_copy + where_.until_at] != 0);
  const auto surveys = memory_.get_array<math::FieldSurvey>(args.surveys, surveyed);
  seen.surveys.resize(surveyed);
  for (const Output& each : where_.plan.goals.surveys)
    seen.surveys[each.target] = survey_of(surveys[each.target]);
  for (int buffer = 0; buffer < std::ssize(where_.saved); ++buffer)
    seen.fields[where_.saved[buffer]] = memory_.get(saves_.get(), buffer);
  return seen;
}

}  // namespace torus
