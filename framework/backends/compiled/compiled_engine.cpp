#include "backends/compiled/compiled_engine.hpp"

#include <algorithm>

#include "backends/compiled/preview.hpp"
#include "core/fail.hpp"
#include "plan/explanation.hpp"

namespace torus {
namespace {

bool has_work(const Goals& goals) { return !goals.roots().empty(); }

class CompiledEngine : public Engine {
 public:
  CompiledEngine(Job job, std::unique_ptr<Device> device, Layouts layouts, Description description)
      : job_(std::move(job)),
        device_(std::move(device)),
        layouts_(std::move(layouts)),
        description_(std::move(description)),
        memory_(*device_, layouts_.round) {
    allocate();
    description_.optimised = explain(job_.program, *layouts_.round.plan).in_short();
    if (has_work(layouts_.round.plan->goals)) round_.emplace(*device_, memory_, layouts_.round);
    if (has_work(layouts_.start.goals)) start_.emplace(*device_, memory_, layouts_.once(layouts_.start));
  }

  Description describe() const override {
    Description result = description_;
    result.device = device_->name();
    result.memory_bytes = memory_.most_bytes_held();
    if (start_) result.compile_seconds += start_->load_seconds();
    for (const auto& entry : previews_) result.compile_seconds += entry.second.launcher().load_seconds();
    if (!round_) return result;
    result.compile_seconds += round_->load_seconds();
    result.source = round_->source();
    if (result.kernel) round_->kernel().describe(*result.kernel);
    return result;
  }

  bool restart() override {
    done_ = 0;
    device_->clear(args_.stopped_in, 8 * job_.program.copies);
    if (!start_) return true;
    kernel::Arguments args = fresh_arguments();
    args.saves = fixed_.get() + memory_.bytes_for(std::ssize(job_.loaded));
    start_->once(args, {banks_[0].get(), banks_[1].get()});
    args_.in = banks_.at(started_bank()).get();
    args_.out = banks_.at(1 - started_bank()).get();
    return check_status();
  }

  bool advance(std::uint64_t rounds) override {
    constexpr std::uint64_t most_at_once = 1 << 30;
    bool finite = true;
    for (; rounds > 0 && round_; rounds -= std::min(rounds, most_at_once)) {
      work_for(std::min(rounds, most_at_once))();
      finite &= check_status();
    }
    done_ += rounds;
    return finite;
  }

  Timing time(std::uint64_t rounds) override {
    if (!round_) reject("this model has no field and no record, so there is nothing to time");
    const Timing timing = device_->time(work_for(rounds));
    check_status();
    return timing;
  }

  Progress progress() const override {
    Progress result{done_, std::vector<std::uint64_t>(job_.program.copies)};
    if (job_.program.until)
      device_->download(result.stopped_in.data(), args_.stopped_in, 8 * job_.program.copies);
    return result;
  }

  Observation observe(const Question& question) override {
    const PreviewRequest request{question.of_start, question.records, question.surveys, question.fields};
    if (!previews_.contains(request)) {
      PreviewPlan plan = plan_preview(job_.program, request, layouts_.round.transport->delivery);
      KernelSpec spec = layouts_.once(plan.plan);
      previews_.try_emplace(request, *device_, memory_, std::move(plan), std::move(spec), bank_fields_);
    }
    kernel::Arguments args = fresh_arguments();
    args.round = done_ + 1;
    Observation seen = previews_.at(request).run(job_.program, args);
    check_status();
    return seen;
  }

  State state() override {
    State result{progress()};
    int slot = 0;
    for (const int field : carried_fields(job_.program))
      result.fields[field] = memory_.get(static_cast<char*>(args_.in), slot++);
    return result;
  }

  void restore(const State& state) override {
    int slot = 0;
    for (const int field : carried_fields(job_.program))
      memory_.put(static_cast<char*>(args_.in), slot++, state.fields.at(field));
    device_->upload(args_.stopped_in, state.progress.stopped_in.data(),
                    8 * std::ssize(state.progress.stopped_in));
    done_ = state.progress.round;
  }

 private:
  // The start's stages write to the banks in turn, and the last leaves the state in this one.
  int started_bank() const { return layouts_.start.exchanges() % 2; }

  void allocate() {
    const Plan &start = layouts_.start, &round = *layouts_.round.plan;
    const std::int64_t copies = job_.program.copies;
    bank_fields_ = std::max(start.slots() + start.scatter_slots(), round.slots() + round.scatter_slots());
    const std::int64_t fixed = std::ssize(job_.loaded) + std::ssize(start.goals.saves),
                       saves = std::ssize(round.goals.saves);
    const std::int64_t bank = memory_.bytes_for(bank_fields_), workspace = layouts_.round.global_bytes;
    const bool shares_bank = layouts_.round.works_in_place();
    const std::int64_t idle_bank = shares_bank ? std::max(bank, workspace) : bank;
    device_->require_room(bank + idle_bank + memory_.bytes_for(fixed + saves) +
                          (shares_bank ? 0 : workspace));

    const int started = started_bank();
    banks_.at(started) = memory_.allocate(bank);
    banks_.at(1 - started) = memory_.allocate(idle_bank);
    fixed_ = memory_.allocate(memory_.bytes_for(fixed));
    const auto keep = [&](std::int64_t bytes) { return others_.emplace_back(memory_.allocate(bytes)).get(); };
    args_ = {.in = banks_.at(started).get(),
             .out = banks_.at(1 - started).get(),
             .fixed = fixed_.get(),
             .saves = keep(memory_.bytes_for(saves)),
             .figures = reinterpret_cast<double*>(keep(8 * copies * std::ssize(round.goals.figures))),
             .bins = reinterpret_cast<kernel::u64*>(keep(8 * copies * round.goals.bin_count)),
             .stopped_in = reinterpret_cast<kernel::u64*>(keep(8 * copies)),
             .status = reinterpret_cast<kernel::Status*>(keep(sizeof(kernel::Status))),
             .seed = job_.seed};
    int slot = 0;
    for (const int field : loaded_fields(job_.program))
      memory_.put(fixed_.get(), slot++, *job_.loaded.at(field));
  }

  const kernel::Arguments& fresh_arguments() {
    device_->clear(args_.status, sizeof(kernel::Status));
    return args_;
  }

  std::function<void()> work_for(std::uint64_t rounds) {
    kernel::Arguments args = fresh_arguments();
    round_->prepare(args, {banks_[0].get(), banks_[1].get()});
    std::function<void()> work = round_->rounds(args, done_, static_cast<std::uint32_t>(rounds));
    args_.in = args.in;
    args_.out = args.out;
    done_ += rounds;
    return work;
  }

  // Waits for the work so far, and returns whether all fields stayed finite.
  bool check_status() {
    const kernel::Status status = memory_.get_array<kernel::Status>(args_.status, 1)[0];
    if (status.out_of_room != 0)
      fail("a kernel needs more workspace than codegen/workspace_size.cpp reserves for it");
    if (status.lost_message != 0)
      fail(
          "a message between blocks was lost before round {}: a block gave up waiting for its mailbox. "
          "If a debugger or profiler is holding blocks back, use --sync grid",
          done_ + 1);
    return status.nonfinite == 0 || job_.allow_nonfinite;
  }

  Job job_;
  std::unique_ptr<Device> device_;
  Layouts layouts_;
  Description description_;
  FieldMemory memory_;

  int bank_fields_ = 0;
  std::array<Buffer, 2> banks_;  // one holds the state, and the other is idle
  Buffer fixed_;
  std::vector<Buffer> others_;
  kernel::Arguments args_{};
  std::uint64_t done_ = 0;

  std::optional<Launcher> start_, round_;
  std::map<PreviewRequest, Preview> previews_;
};

}  // namespace

RunPlans plans_for(const Job& job, const Choices& choices, Delivery delivery, bool shows_all_fields) {
  const bool needs_an_effect = choices.timed && carried_fields(job.program).empty();
  return plan_run(job.program, {.delivery = delivery,
                                .check_finite = !job.allow_nonfinite,
                                .as_written = choices.as_written,
                                .shows_all_fields = shows_all_fields,
                                .with_records = choices.time_records || needs_an_effect,
                                .with_last_field = needs_an_effect && job.program.records.empty()});
}

std::unique_ptr<Engine> make_compiled_engine(const Job& job, std::unique_ptr<Device> device, Layouts layouts,
                                             Description description) {
  return std::make_unique<CompiledEngine>(job, std::move(device), std::move(layouts), std::move(description));
}

}  // namespace torus
