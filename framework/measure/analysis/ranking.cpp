#include <fmt/ranges.h>

#include "measure/analysis/analysis.hpp"
#include "measure/sweep/sweep.hpp"

namespace torus::measure {
namespace {

// Two rows of one ranking.
struct Pair {
  const Row &own, &other;

  // Where one has no such thing, as the CPU has no block, there is nothing to compare.
  template <class Cell>
  bool differ_in(Cell Row::*cell) const {
    return own.*cell != Cell{} && other.*cell != Cell{} && own.*cell != other.*cell;
  }
  bool swept(const char* option) const {
    return setting_of(settings_from_flags(own.options), option) !=
           setting_of(settings_from_flags(other.options), option);
  }
  bool only_one_has(std::string Row::*cell, const char* name) const {
    return (own.*cell == name) != (other.*cell == name);
  }

  // A layout must fit its torus, and what `auto` chose is told in its own row.
  bool could_share_layout() const {
    return !differ_in(&Row::size) && !differ_in(&Row::copies) &&
           (own.was_searched() || !other.was_searched());
  }
  // One block or one cluster has only so many threads.
  bool could_share_tile() const {
    return could_share_layout() && !only_one_has(&Row::sync, "local") && !only_one_has(&Row::sync, "cluster");
  }
  // Launches and scatter keep the nodes in memory, and a halo and the plain style have their own schedules.
  bool could_share_schedule() const {
    return could_share_layout() && !differ_in(&Row::sync) && !differ_in(&Row::halo) &&
           !differ_in(&Row::style) && !only_one_has(&Row::backend, "scatter");
  }
};

}  // namespace

std::string confounds_of(const Row& row, const Rows& ranking) {
  std::vector<std::string> found;
  const auto note = [&](const std::string& text, bool (*confounds)(const Pair&)) {
    if (std::ranges::any_of(ranking, [&](const Row* other) { return confounds({row, *other}); }))
      found.push_back(text);
  };
  note(row.sync + " sync",
       [](const Pair& p) { return p.differ_in(&Row::sync) && p.could_share_layout() && !p.swept("sync"); });
  note("block " + row.block,
       [](const Pair& p) { return p.differ_in(&Row::block) && p.could_share_tile() && !p.swept("block"); });
  note(row.nodes_per_thread + " per thread", [](const Pair& p) {
    return p.differ_in(&Row::nodes_per_thread) && p.could_share_tile() && !p.swept("nodes-per-thread") &&
           !p.differ_in(&Row::style);
  });
  note(fill_in("{blocks} blocks in clusters", row), [](const Pair& p) {
    return p.own.sync == "cluster" && p.differ_in(&Row::blocks) && p.could_share_tile() &&
           !p.swept("block") && !p.swept("nodes-per-thread");
  });
  note(fill_in("halo {halo}", row),
       [](const Pair& p) { return p.differ_in(&Row::halo) && p.could_share_layout() && !p.swept("halo"); });
  note(row.skeleton + " schedule",
       [](const Pair& p) { return p.differ_in(&Row::skeleton) && p.could_share_schedule(); });
  note(row.cache + " cache", [](const Pair& p) {
    return p.differ_in(&Row::cache) && p.could_share_schedule() && !p.swept("cache");
  });
  note(fill_in("spills {local_bytes} B", row),
       [](const Pair& p) { return p.own.local_bytes > 0U && p.differ_in(&Row::local_bytes); });
  note("on " + row.device, [](const Pair& p) {
    return p.own.ran_on == p.other.ran_on && p.differ_in(&Row::device) && !p.swept("device");
  });
  note(fmt::format("shard {}", row.shard), [](const Pair& p) { return p.differ_in(&Row::shard); });
  return fmt::to_string(fmt::join(found, ", "));
}

void rank_points(Results& results) {
  const Rows ranking = results.timed();
  std::vector<Repeats> times(ranking.size());
  std::ranges::transform(ranking, times.begin(), &Row::times);
  for (const Placing& placing : rank_by_time(times)) {
    Row& row = results.points[ranking[placing.index] - results.points.data()];
    row.rank = placing.rank;
    row.repeats_needed = placing.repeats_needed > 0 ? Count(placing.repeats_needed) : std::nullopt;
    row.also_differs = confounds_of(row, ranking);
  }
}

}  // namespace torus::measure
