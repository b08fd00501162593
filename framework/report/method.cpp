#include "report/method.hpp"

#include <fmt/ranges.h>

#include "measure/study/plain_kernels.hpp"

namespace torus::report {
namespace {

using measure::Names;
using measure::Results;

// The timed rows of all experiments.
struct WholeStudy {
  explicit WholeStudy(const std::vector<Results>& all) {
    for (const Results& results : all) {
      for (const Row* row : results.timed()) rows.push_back(row);
      points += results.points.size();
    }
  }

  std::size_t count(bool (*holds)(const Row&)) const {
    return std::ranges::count_if(rows, [&](const Row* row) { return holds(*row); });
  }
  std::string share(std::size_t some) const {
    return fmt::format("{} of the {}", some, counted(rows.size(), "timed point"));
  }

  Names distinct(const std::string& column) const {
    std::set<std::string> cells;
    for (const Row* row : rows) cells.insert(text_in(*row, column));
    cells.erase("");
    return {cells.begin(), cells.end()};
  }

  Rows rows;
  std::size_t points = 0;
};

constexpr std::string_view terms_passage =
    "A GPU runs threads in warps of 32, and warps in blocks. A block works on a tile of the torus. The "
    "backend says how a node reads a neighbour: shuffle from the registers of its warp, shared from its "
    "block's shared memory, and global from the GPU's memory, by way of the L1 or the L2 cache. Past its "
    "reach, each uses the next. The sync says how nodes wait: grid at one barrier for all; launch by ending "
    "the kernel, and graph by replaying such launches; mailbox for messages from neighbouring blocks; "
    "cluster among up to 16 blocks that see each other's shared memory; local within one block. Nodes are "
    "resident in registers, or a sweep takes them through memory in every round. With a halo of k, a tile "
    "repeats its neighbours' nodes and exchanges only every k rounds. A kernel spills if it lacks registers. "
    "A digest is a checksum of all nodes' values.";

constexpr std::string_view summaries_passage =
    "A summary is one figure of all nodes, such as their mean. The tree totals by warp, block and grid, and "
    "atomic adds into one place. The others keep to the torus's links, one axis after another: hops passes "
    "every term round its ring, two-way half of the way in both directions, root to the middle node and "
    "back, and doubling between partners 1, 2, 4 and more nodes apart.";

constexpr std::string_view optimising_passage =
    "Unless a round is timed as written, what never changes is worked out once, and what nothing reads is "
    "dropped. What is “left to the compiler to move” never changes either, but stays in the round's code, "
    "where the compiler may take it out of a loop over rounds.";

bool ran_on_gpu(const Row& row) { return row.ran_on == measure::Processor::gpu; }
bool ran_under_mpi(const Row& row) { return !row.ranks.empty(); }

std::string machines_passage(const std::vector<Results>& all, const WholeStudy& study) {
  std::set<std::string> machines;
  for (const Results& results : all) {
    const Machine& machine = results.manifest.machine;
    const std::string cpu = fmt::format("{} with {}", machine.cpu, counted(machine.cpu_threads, "thread"));
    machines.insert(machine.gpus.empty()
                        ? cpu + " and no GPU"
                        : fmt::format("{} (driver {}, NVRTC {}) beside {}", listed(names_in(machine.gpus)),
                                      machine.driver, machine.nvrtc, cpu));
  }
  return fmt::format(
      "The measurements are from {}. A point is one model with one choice of every option, and a round is "
      "one "
      "pass of all nodes through the model's steps. Experiments that ask for a point in the same words share "
      "its measurement. Of {} in {}, {} a time.",
      fmt::join(machines, "; and from "), counted(study.points, "point"), counted(all.size(), "experiment"),
      fmt::format("{} {}", study.rows.size(), study.rows.size() == 1 ? "has" : "have"));
}

std::string timing_passage(const WholeStudy& study) {
  std::string text = fmt::format(
      "After a warm-up, runs of n, 2n and 4n rounds were timed in random order, by {}, where n rounds take "
      "about a "
      "millisecond. A round's time is the slope of the Theil–Sen line through them, which leaves out the "
      "launch, as well "
      "as compiling, allocating and copying. Rounds of 50 ms or more got a single run.",
      study.count(ran_on_gpu) > 0 ? "CUDA events on the GPU and a monotonic clock on the CPU"
                                  : "a monotonic clock");
  if (study.count(ran_on_gpu) > 0) {
    std::uint64_t discarded = 0;
    for (const Row* row : study.rows) discarded += row->discarded_runs.value_or(0);
    text += fmt::format(
        " A run counts as throttled if the GPU's clock was under 90% of its upper quartile for that point; "
        "{} discarded for that.",
        discarded == 0 ? "none was" : counted(discarded, "run") + (discarded == 1 ? " was" : " were"));
  }
  return text;
}

std::string repeats_passage(const std::vector<Results>& all, const WholeStudy& study) {
  std::set<std::string> rules;
  bool all_fixed = true;
  for (const Results& results : all) {
    const measure::Method& method = results.manifest.method;
    all_fixed &= method.repeats > 0;
    rules.insert(
        method.repeats > 0
            ? counted(method.repeats, "time")
            : fmt::format("until its median was known to within {:g}%, {} repeats were done, or time ran out",
                          100 * method.precision, measure::most_repeats));
  }
  const std::uint64_t least = std::ranges::min(study.rows, {}, &Row::repeats)->repeats.value_or(0),
                      most = std::ranges::max(study.rows, {}, &Row::repeats)->repeats.value_or(0);
  return fmt::format(
      "Runs within a process agree far better than processes do, so each repeat{} was a fresh process, which "
      "took the "
      "points in a random order and put their buffers at random offsets. A point was repeated {}.{}",
      study.count(ran_under_mpi) > 0 ? ", except under MPI," : "", fmt::join(rules, ", or "),
      least == most || all_fixed ? "" : fmt::format(" That gave {} to {} repeats.", least, most));
}

std::string statistics_passage(const WholeStudy& study) {
  return fmt::format(
      "Each time is the median over the repeats. In brackets is its 95% interval, from order statistics, "
      "which assumes no "
      "shape for the noise{}. The interval of a ratio joins the opposite ends of two such intervals. Two "
      "points are "
      "called different only if the Mann–Whitney test rejects at {:g}%, corrected for all pairs of their "
      "experiment "
      "(Bonferroni), their intervals are apart, and their medians differ by more than {:g}%. Every finding "
      "was worked out "
      "from the stored measurements by this rule.",
      have_full_intervals(study.rows)
          ? ""
          : fmt::format("; with under {} repeats it is only their range", measure::fewest_for_interval),
      100 * measure::false_alarm_rate, 100 * measure::smallest_real_gap);
}

std::string platform_threat(const std::vector<Results>& all, const WholeStudy& study) {
  std::set<std::string> cards;
  bool drives_display = false;
  for (const Results& results : all) {
    for (const Row* row : results.timed({{"ran_on", {"GPU"}}})) {
      const GpuLimits gpu = gpu_of(*row, results.manifest.machine);
      cards.insert(fmt::format("{}, which has {} multiprocessors and does f64 at 1/{} of its f32 speed",
                               row->device, gpu.multiprocessors, gpu.f32_per_f64));
      drives_display |= gpu.watchdog;
    }
  }
  if (study.count(ran_on_gpu) == 0)
    return "No time is a GPU's, so nothing here ranks shuffles, shared memory and global memory.";
  return fmt::format(
      "The GPU's times are from {}. On a card with other proportions, or with another compiler, the ranking "
      "may change.{}",
      fmt::join(cards, "; and from "),
      drives_display ? " The card also drove a display, whose work can interrupt a run." : "");
}

std::string noise_threat(const WholeStudy& study) {
  std::vector<double> widths;
  for (const Row* row : study.rows)
    widths.push_back(50 * (*row->ci_high - *row->ci_low) / *row->ns_per_round);
  std::string text = fmt::format(
      "The typical interval reaches {:.1f}% to either side of its median, and the widest {:.1f}%. Repeats "
      "made in one sitting "
      "share the machine's temperature and load, which no interval covers. Where no difference was shown, a "
      "smaller one may "
      "exist. False alarms are held to 5% in each experiment, not over all of them.",
      measure::median(widths), std::ranges::max(widths));
  if (const std::size_t few = study.count([](const Row& row) { return row.repeats_needed.has_value(); });
      few > 0)
    text += fmt::format(" For {}, the repeats are too few for a ranking.", study.share(few));
  return text;
}

}  // namespace

std::vector<Passage> method_of(const std::vector<Results>& all) {
  const WholeStudy study(all);
  if (study.rows.empty()) return {{"Platform.", machines_passage(all, study)}};
  std::vector<Passage> passages{{"Platform.", machines_passage(all, study)},
                                {"Terms.", std::string(terms_passage)},
                                {"Summaries.", std::string(summaries_passage)},
                                {"Optimised rounds.", std::string(optimising_passage)},
                                {"Verification.",
                                 "Before it was timed, each point ran for a few rounds and had to give the "
                                 "bits of a reference interpreter, or on a "
                                 "large torus those of the CPU backend, itself held against the interpreter. "
                                 "Only scatter and native math are held "
                                 "to a tolerance instead."},
                                {"Timing.", timing_passage(study)},
                                {"Repeats.", repeats_passage(all, study)},
                                {"Statistics.", statistics_passage(study)}};
  if (study.count([](const Row& row) { return row.remainder_ns.has_value(); }) > 0) {
    passages.push_back(
        {"Breakdown.",
         "The kernel was compiled again with parts left out, and timed in the same processes. Compute is the "
         "round with no waiting, transport or summary. Waiting and transport are what each adds to that "
         "alone. "
         "Summary, and the network between ranks, are what the whole round loses without them. The remainder "
         "is the whole less these parts."});
  }
  return passages;
}

Tabular platform_table(const measure::Manifest& manifest, const std::string& name) {
  const Machine& machine = manifest.machine;
  Tabular table{name, "The platform.", {"Part", "Description"}, {false, false}};
  const auto add = [&](const std::string& part, const std::string& text) {
    if (!text.empty()) table.rows.push_back({part, text});
  };
  for (const GpuLimits& gpu : machine.gpus) {
    add("GPU", fmt::format("{}, sm_{}, {} multiprocessors at {} MHz", gpu.name, gpu.architecture,
                           gpu.multiprocessors, gpu.clock_mhz));
    add("GPU memory", fmt::format("{}, {:.0f} GB/s at its peak; {} of L2", format_bytes(gpu.memory_bytes),
                                  gpu.memory_bytes_per_second * 1e-9, format_bytes(gpu.l2_bytes)));
  }
  if (machine.gpus.empty()) add("GPU", "none: every time is a CPU's");
  add("Driver", machine.driver);
  add("NVRTC", machine.nvrtc);
  add("CPU", fmt::format("{}, {} threads", machine.cpu, machine.cpu_threads));
  add("Host compiler", machine.compiler);
  add("Program", fmt::format("torus {}, commit {}", manifest.program_version, manifest.commit));
  add("Measured", manifest.date.substr(0, manifest.date.find('T')));
  return table;
}

Section threats_section(const std::vector<Results>& all) {
  const WholeStudy study(all);
  Section section{.name = "threats--validity", .title = "Threats to validity"};
  const auto add_if = [&](std::size_t count, const char* lead, const char* before, const char* after) {
    if (count > 0) section.passages.push_back({lead, before + study.share(count) + after});
  };
  section.passages.push_back({"The platform.", platform_threat(all, study)});
  if (study.rows.empty()) return section;
  section.passages.push_back(
      {"The models.",
       fmt::format(
           "Only the models shown were timed, in {}. A model with more arithmetic for each exchange hides "
           "the transport, and one with more exchanges weighs the waiting more.",
           listed(study.distinct("precision")))});
  section.passages.push_back({"Noise.", noise_threat(study)});
  add_if(study.count([](const Row& row) { return !row.also_differs.empty(); }), "More than one change.",
         "In ",
         ", something that was not swept, such as the tile, differs from another row of the same table. The "
         "tables name it, "
         "and a finding says so where it compares such rows.");
  add_if(study.count([](const Row& row) { return !row.optimised.empty(); }), "What was timed.", "In ",
         ", the planner worked out once what never changes, or dropped what nothing reads. Their rounds do "
         "less than the "
         "model's text suggests, for every backend alike.");
  add_if(study.count([](const Row& row) { return row.style == Style::tuned; }), "The implementation.", "In ",
         ", the kernel is a tuned one and not the plain one of the appendix. A gap between backends is one "
         "between these "
         "kernels, and need not be the least that the hardware allows.");
  add_if(study.count([](const Row& row) { return row.remainder_ns.has_value(); }), "Breakdowns.", "For ",
         ", parts were found by leaving them out. That also changes how the compiler and the hardware "
         "arrange the rest, so the "
         "parts need not add up.");
  add_if(
      study.count([](const Row& row) { return !ran_on_gpu(row); }), "The CPU.", "The CPU ran ",
      ". Its threads wait for each other in every round, so any other load on the machine slows them all.");
  add_if(study.count(ran_under_mpi), "Ranks.", "MPI ran ",
         ". Its processes cannot be started afresh, so those intervals leave out what varies between "
         "processes.");
  add_if(study.count([](const Row& row) { return row.predicted_ns.has_value(); }), "Predictions.", "For ",
         ", a time is also predicted for a machine wired as a torus. That is a model of its links; no such "
         "machine was measured.");
  if (study.points > study.rows.size()) {
    section.passages.push_back(
        {"Missing points.",
         fmt::format("No finding covers the {} without a time. Each experiment gives the reasons.",
                     counted(study.points - study.rows.size(), "point"))});
  }
  return section;
}

Section kernels_appendix(const measure::Manifest& manifest) {
  Section section{.name = "appendix--kernels", .title = "The three plain kernels", .in_appendix = true};
  if (manifest.models.empty()) return section;
  const ModelSource& model = manifest.models.front();
  const bool stored = !manifest.plain_kernels.empty();
  section.remarks.push_back(
      fmt::format("These are the kernels of the first model of “{}”, as a textbook would print them. They "
                  "give the same bits as the tuned "
                  "ones. {}",
                  manifest.presentation.title,
                  stored ? "They were stored with the measurements."
                         : "The measurements hold none, so they were generated for this report."));
  for (const measure::PlainKernel& kernel :
       stored ? manifest.plain_kernels : measure::plain_kernels_of(model, {}, manifest.machine)) {
    if (kernel.text.empty()) {
      section.remarks.push_back(fmt::format("There is none for {}: {}", kernel.backend, kernel.why_none));
    } else {
      section.listings.push_back({fmt::format("The {} backend:", kernel.backend), kernel.text,
                                  "plain-" + slug(kernel.backend) + ".cu"});
    }
  }
  return section;
}

}  // namespace torus::report
