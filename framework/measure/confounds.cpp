#include "measure/confounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "measure/sweep.hpp"

namespace torus::measure {
namespace {

// Two rows of one ranking.
struct Pair {
  const Row &own, &other;

  bool differ_in(const char* column) const {
    const std::string &ours = text_in(own, column), &theirs = text_in(other, column);
    return !ours.empty() && !theirs.empty() && ours != theirs;
  }
  bool swept(const char* option) const {
    return setting_of(settings_from_flags(text_in(own, "options")), option) !=
           setting_of(settings_from_flags(text_in(other, "options")), option);
  }
  bool unswept(const char* column, const char* option) const { return differ_in(column) && !swept(option); }
  bool only_one_has(const char* column, const char* value) const {
    return (text_in(own, column) == value) != (text_in(other, column) == value);
  }

  // A layout must fit its torus, and what `auto` chose is told in its own row.
  bool could_share_layout() const {
    return !differ_in("size") && !differ_in("copies") &&
           (text_in(own, "backend_asked") == "auto" || text_in(other, "backend_asked") != "auto");
  }
  // One block or one cluster has only so many threads.
  bool could_share_tile() const {
    return could_share_layout() && !only_one_has("sync", "local") && !only_one_has("sync", "cluster");
  }
  // Launches and scatter keep the nodes in memory, and a halo and the plain style have their own schedules.
  bool could_share_schedule() const {
    return could_share_layout() && !differ_in("sync") && !differ_in("halo") && !differ_in("style") &&
           !only_one_has("backend", "scatter");
  }
};

struct Trait {
  const char* pattern;  // for fill_in()
  bool (*confounds)(const Pair&);
};

const std::vector<Trait> traits{
    {"{sync} sync", [](const Pair& p) { return p.could_share_layout() && p.unswept("sync", "sync"); }},
    {"block {block}", [](const Pair& p) { return p.could_share_tile() && p.unswept("block", "block"); }},
    {"{nodes_per_thread} per thread",
     [](const Pair& p) {
       return p.could_share_tile() && p.unswept("nodes_per_thread", "nodes-per-thread") &&
              !p.differ_in("style");
     }},
    {"{blocks} blocks in clusters",
     [](const Pair& p) {
       return text_in(p.own, "sync") == "cluster" && p.could_share_tile() && p.unswept("blocks", "block") &&
              !p.swept("nodes-per-thread");
     }},
    {"halo {halo}", [](const Pair& p) { return p.could_share_layout() && p.unswept("halo", "halo"); }},
    {"{skeleton} schedule",
     [](const Pair& p) { return p.could_share_schedule() && p.differ_in("skeleton"); }},
    {"{cache} cache", [](const Pair& p) { return p.could_share_schedule() && p.unswept("cache", "cache"); }},
    {"spills {local_bytes} B",
     [](const Pair& p) { return number_in(p.own, "local_bytes") > 0 && p.differ_in("local_bytes"); }},
    {"on {device}", [](const Pair& p) { return !p.differ_in("ran_on") && p.unswept("device", "device"); }},
    {"shard {shard}", [](const Pair& p) { return p.differ_in("shard"); }}};

}  // namespace

std::string confounds_of(const Row& row, const std::vector<const Row*>& ranking) {
  std::vector<std::string> found;
  for (const Trait& trait : traits) {
    const auto confounds = [&](const Row* other) { return trait.confounds({row, *other}); };
    if (std::any_of(ranking.begin(), ranking.end(), confounds)) found.push_back(fill_in(trait.pattern, row));
  }
  return fmt::to_string(fmt::join(found, ", "));
}

}  // namespace torus::measure
