#include "measure/study/overwriting.hpp"

#include "core/fail.hpp"
#include "core/files.hpp"

namespace torus::measure {
namespace {

std::string mark_of(const ExperimentShare& share) {
  return fmt::format("{} on {}\n", share.manifest.definition, identity_of(share.manifest.machine));
}

// The untimed row that would take the place of `old`, if any would.
const Row* untimed_successor(const Row& old, const std::vector<Row>& stored, const std::vector<Row>& rows) {
  const auto is_alike = [&](const Row& row) { return row.options == old.options && row.sweep == old.sweep; };
  const auto is_timed_alike = [&](const Row& row) { return row.ok() && is_alike(row); };
  // If the sweep has changed, any measurement may follow a CPU's, but only a GPU's may follow a GPU's.
  const auto can_follow = [&](const Row& row) {
    return row.ok() && (old.ran_on != Processor::gpu || row.ran_on == old.ran_on);
  };
  const bool asked_again = std::ranges::any_of(rows, is_alike);
  const bool followed = asked_again ? std::ranges::count_if(rows, is_timed_alike) >=
                                          std::ranges::count_if(stored, is_timed_alike)
                                    : std::ranges::any_of(rows, can_follow);
  if (followed) return nullptr;
  const auto untimed = std::ranges::find_if(
      rows, [&](const Row& row) { return !row.ok() && (!asked_again || is_alike(row)); });
  return untimed == rows.end() ? nullptr : &*untimed;
}

}  // namespace

void begin_overwrite(const ExperimentShare& share) {
  if (holds_results(share.folder)) write_file(share.folder / overwrite_mark, mark_of(share));
}

bool is_being_overwritten(const ExperimentShare& share) {
  return exists(share.folder / overwrite_mark) && read_file(share.folder / overwrite_mark) == mark_of(share);
}

void end_overwrite(const ExperimentShare& share) { remove(share.folder / overwrite_mark); }

std::string objection_to_overwrite(const std::filesystem::path& folder, const std::vector<Row>& rows) {
  const auto objection = [&](const std::string& what, const Row& untimed) {
    return fmt::format(
        "{} is kept, since {} would give way to a row that is {} ({}: {}).\n"
        "Measure where that point can run, choose another folder with -o, "
        "or move that folder away if it is no longer wanted.",
        folder.string(), what, name_of(untimed.status), untimed.label, untimed.reason);
  };
  const auto first_untimed = std::ranges::find_if_not(rows, &Row::ok);
  if (first_untimed == rows.end() || !holds_results(folder)) return "";
  Results stored;
  try {
    stored = load_results(folder);
  } catch (const Error& error) {
    return objection(fmt::format("what cannot be read ({})", error.what()), *first_untimed);
  }
  for (const Row* old : stored.timed()) {
    if (const Row* untimed = untimed_successor(*old, stored.points, rows))
      return objection(fmt::format("the measurement of '{}' on {}", old->label, old->device), *untimed);
  }
  return "";
}

}  // namespace torus::measure
