#include "report/statements.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "report/times.hpp"

namespace torus::report {
namespace {

using measure::Difference;
using measure::Finding;
using measure::FindingKind;
using measure::Names;
using measure::readable;

constexpr std::size_t most_named = 5;
constexpr double small_lead = 1.1;
constexpr const char* none_either = "Nor could one be shown";

std::string time_with_interval(const Row& row) {
  return duration(*row.ns_per_round, *row.ci_low, *row.ci_high);
}

double factor_between(const Row& slower, const Row& faster) {
  return *slower.ns_per_round / *faster.ns_per_round;
}

// "1.30 times (1.25–1.36)". The interval joins the opposite ends of the rows' own, so it errs on the wide
// side.
// The ends of a factor's interval.
double least_factor(const Row& slower, const Row& faster) { return *slower.ci_low / *faster.ci_high; }
double most_factor(const Row& slower, const Row& faster) { return *slower.ci_high / *faster.ci_low; }

std::string factor_with_interval(const Row& slower, const Row& faster, std::string_view words = "") {
  return fmt::format("{}{} ({}–{})", readable(factor_between(slower, faster)), words,
                     readable(least_factor(slower, faster)), readable(most_factor(slower, faster)));
}

class Judge {
 public:
  Judge(const Finding& finding, std::size_t ranked) : finding_(finding), ranked_(ranked) {}

  Statement compare(const Rows& rows) const {
    const Rows rivals = rivals_in(finding_, rows);
    const Row &first = *rivals.front(), &last = *rivals.back();
    if (rivals.size() == 1) return alone(name(first), first);
    Rows level{&first}, behind;
    for (const Row* row : Rows(rivals.begin() + 1, rivals.end()))
      (differ(first, *row) ? behind : level).push_back(row);
    if (const int needed = repeats_lacking(level); behind.empty() && needed > 0)
      return too_few(name(first), first, name(last), last, needed);
    if (behind.empty()) {
      return {fmt::format("no lead could be shown {} {}, which take from {} to {}",
                          rivals.size() == 2 ? "between" : "among", names(rivals), time_with_interval(first),
                          time_with_interval(last)),
              "level " + gist_of(rivals),
              {},
              none_either};
    }
    Statement statement{.gist = gist_of(level) + " before " + gist_of(behind)};
    statement.text =
        level.size() == 1
            ? fmt::format("{} is fastest, at {}", name(first), time_with_interval(first))
            : fmt::format("{} takes {}, and {} could not be told from it", name(first),
                          time_with_interval(first), names(Rows(level.begin() + 1, level.end())));
    if (behind.size() > most_named) {
      statement.text +=
          fmt::format("; the other {} take from {} to {}, for {}", behind.size(),
                      factor_with_interval(*behind.front(), first),
                      factor_with_interval(*behind.back(), first, " times as long"), name(*behind.back()));
    } else {
      Names clauses;
      for (const Row* row : behind) {
        clauses.push_back(name(*row) + (clauses.empty() ? " takes " : " ") +
                          factor_with_interval(*row, first, clauses.empty() ? " times as long" : ""));
      }
      statement.text += "; " + listed(clauses);
    }
    for (const Row* row : behind) statement.figures.push_back(factor_between(*row, first));
    return statement;
  }

  Statement trend(const Rows& rows) const {
    Rows curve;
    for (const auto& [x, here] : by_place(rows)) curve.push_back(rivals_in(finding_, here).front());
    if (curve.empty()) return compare(rows);
    const Row &first = *curve.front(), &last = *curve.back();
    if (curve.size() == 1) return alone(place(first), first);
    if (const int needed = repeats_lacking({&first, &last}); needed > 0)
      return too_few(place(first), first, place(last), last, needed);
    Statement statement{fmt::format("a round takes {} at {} and {} at {}, ", time_with_interval(first),
                                    place(first), time_with_interval(last), place(last))};
    if (differ(first, last)) {
      const bool rises = *last.ns_per_round > *first.ns_per_round;
      const Row &slower = rises ? last : first, &faster = rises ? first : last;
      statement.gist = rises ? " times as long" : " times as fast";
      statement.text += factor_with_interval(slower, faster, statement.gist);
      statement.figures.push_back(factor_between(slower, faster));
    } else {
      statement.text += "with no difference shown between these two";
      statement.likewise = none_either;
    }
    statement.gist += place(first) + place(last);
    const Row& lowest = *std::ranges::min(curve, {}, &Row::ns_per_round);
    if (differ(lowest, first) && differ(lowest, last)) {
      statement.text += fmt::format("; it is shorter in between, down to {} at {}",
                                    time_with_interval(lowest), place(lowest));
      statement.gist += place(lowest);
    }
    return statement;
  }

  Statement lead(const Rows& rows) const {
    const std::vector<Stretch> stretches = stretches_of(rows);
    if (stretches.empty() && rivals_in(finding_, rows).size() > 1) return compare(rows);
    if (stretches.empty()) {
      Statement statement = trend(rows);
      statement.text = fmt::format("with only {} measured, {}", name(*rows[0]), statement.text);
      statement.gist += name(*rows[0]);
      return statement;
    }
    if (const Rows& start = stretches[0].places[0]; stretches.size() == 1 && repeats_lacking(start) > 0) {
      const Row &least = *std::ranges::min(rows, {}, &Row::ns_per_round),
                &most = *std::ranges::max(rows, {}, &Row::ns_per_round);
      return too_few(name(least) + " at " + place(least), least, name(most) + " at " + place(most), most,
                     repeats_lacking(start));
    }
    Statement statement;
    for (const Stretch& stretch : stretches) {
      statement.text += (statement.text.empty() ? "" : "; ") + describe(stretch);
      statement.gist += fmt::format("{} {} {} {};", stretch.leader, place(*stretch.places.front()[0]),
                                    place(*stretch.places.back()[0]), where_it_fades(stretch));
      for (const Rows& rivals : stretch.places) {
        if (!stretch.leader.empty()) statement.figures.push_back(factor_between(*rivals[1], *rivals[0]));
      }
    }
    return statement;
  }

  Statement parts(const Row& row) const {
    std::vector<std::pair<std::string, measure::Repeats>> parts;
    for (const auto& [part, times] : measure::parts_of_round(row)) {
      if (measure::median(times) != 0) parts.emplace_back(part, times);
    }
    if (parts.empty()) return {"the round could not be broken down", "none"};
    std::ranges::stable_sort(parts, std::greater{},
                             [](const auto& part) { return measure::median(part.second); });
    Names clauses;
    bool stands_out = true;
    for (const auto& [part, times] : parts) {
      const measure::Estimate time = measure::estimate_median(times);
      clauses.push_back(part + " " + duration(time.median, time.low, time.high));
      // A ratio says nothing of a part below zero.
      if (clauses.size() > 1 && time.median > 0)
        stands_out &=
            measure::difference_in_ranking(parts[0].second, times, std::max(ranked_, parts.size())).real;
    }
    const double largest = measure::median(parts[0].second), remainder = row.remainder_ns.value_or(0);
    Statement statement{fmt::format("a round of {} has {}", duration(*row.ns_per_round), listed(clauses)),
                        "",
                        {},
                        none_either,
                        "share"};
    if (parts.size() > 1 && stands_out && largest > 0) {
      statement.figures.push_back(largest / *row.ns_per_round);
      statement.gist = parts[0].first;
      statement.likewise = "That part is also the largest";
      statement.text += fmt::format(", so the largest of these is {}, at {:.0f}%", parts[0].first,
                                    100 * statement.figures[0]);
    } else {
      statement.text += row.repeats_needed ? ", of which the repeats are too few to show a largest"
                                           : ", of which none could be shown to be the largest";
    }
    if (std::abs(remainder) >= measure::smallest_real_gap * *row.ns_per_round) {
      statement.text += remainder > 0
                            ? fmt::format("; {} more appears only when all are together", duration(remainder))
                            : fmt::format("; they overlap by {}", duration(-remainder));
    }
    return statement;
  }

  Statement agree(const Rows& rows) const {
    std::map<std::string, Rows> by_digest;
    for (const Row* row : rows) by_digest[row->digest].push_back(row);
    const Rows rivals = rivals_in(finding_, rows);
    if (by_digest.size() == 1 && rivals.size() == 1)
      return {fmt::format("only {} was run", name(*rows[0])), "only " + name(*rows[0])};
    if (by_digest.size() == 1)
      return {fmt::format("{} reach the same state, bit for bit", names(rows)), "same " + gist_of(rivals)};
    Names camps;
    for (const auto& [digest, camp] : by_digest)
      camps.push_back(fmt::format("{} for {}", digest, names(camp)));
    const std::string text = fmt::format("the states differ: the digest is {}", fmt::join(camps, "; "));
    return {text, text};
  }

 private:
  // Places in a row that have the same leader, or none. Each has its rivals, fastest first.
  struct Stretch {
    std::string leader;
    std::vector<Rows> places;
  };

  std::string name(const Row& row) const { return name_by(finding_, finding_.among, row); }
  std::string place(const Row& row) const {
    const bool bare = finding_.along.find('{') == std::string::npos;
    return (bare ? lower_case(style_of(finding_.along).heading) + " = " : "") +
           name_by(finding_, finding_.along, row);
  }

  std::string names(const Rows& rows) const {
    Names all;
    for (const Row* row : rows) add_once(all, name(*row));
    if (all.size() > most_named + 1) {
      all[most_named] = fmt::format("{} more", all.size() - most_named);
      all.resize(most_named + 1);
    }
    return listed(all);
  }

  std::string gist_of(const Rows& rows) const {
    std::set<std::string> sorted;
    for (const Row* row : rows) sorted.insert(name(*row));
    return fmt::to_string(fmt::join(sorted, "\n"));
  }

  Difference difference(const Row& one, const Row& other) const {
    return measure::difference_in_ranking(one.times(), other.times(), ranked_);
  }
  bool differ(const Row& one, const Row& other) const {
    return &one != &other && difference(one, other).real;
  }

  // The repeats that it would take, if no gap could tell the first from one of the others; else 0.
  int repeats_lacking(const Rows& rows) const {
    int needed = 0;
    for (std::size_t i = 1; i < rows.size(); ++i)
      needed = std::max(needed, difference(*rows[0], *rows[i]).repeats_needed);
    return needed;
  }

  static Statement alone(const std::string& what, const Row& row) {
    const std::string text = fmt::format("only {} has a time, of {}", what, time_with_interval(row));
    return {text, text};
  }

  static Statement too_few(const std::string& one, const Row& first, const std::string& other,
                           const Row& last, int needed) {
    return {fmt::format("there are too few repeats to call anything different, which takes {} of them; the "
                        "medians run from {} "
                        "({}) to {} ({})",
                        needed, duration(*first.ns_per_round), one, duration(*last.ns_per_round), other),
            "too few",
            {},
            "There are too few as well"};
  }

  std::map<double, Rows> by_place(const Rows& rows) const {
    std::map<double, Rows> places;
    for (const Row* row : rows) {
      if (const auto x = number_in(*row, measure::columns_in(finding_.along).front()))
        places[*x].push_back(row);
    }
    return places;
  }

  std::vector<Stretch> stretches_of(const Rows& rows) const {
    std::vector<Stretch> stretches;
    for (const auto& [x, here] : by_place(rows)) {
      const Rows rivals = rivals_in(finding_, here);
      if (rivals.size() < 2) continue;
      const bool leads = std::all_of(rivals.begin() + 1, rivals.end(),
                                     [&](const Row* row) { return differ(*rivals[0], *row); });
      const std::string leader = leads ? name(*rivals[0]) : "";
      if (stretches.empty() || stretches.back().leader != leader) stretches.push_back({leader});
      stretches.back().places.push_back(rivals);
    }
    return stretches;
  }

  std::string describe(const Stretch& stretch) const {
    const Rows &first = stretch.places.front(), &last = stretch.places.back();
    const std::string from = place(*first[0]), to = place(*last[0]),
                      lead = factor_with_interval(*first[1], *first[0]) + " over " + name(*first[1]);
    const bool single = stretch.places.size() == 1;
    if (stretch.leader.empty())
      return "no lead over all others could be shown " +
             (single ? "at " + from : "from " + from + " to " + to);
    if (single) return fmt::format("{} leads at {}, by a factor of {}", stretch.leader, from, lead);
    return fmt::format("{} leads from {}, by a factor of {}, to {}, by {}{}{}", stretch.leader, from, lead,
                       to, factor_with_interval(*last[1], *last[0]), where_it_peaks(stretch),
                       where_it_fades(stretch));
  }

  // The factors at the two ends would pass for a range.
  std::string where_it_peaks(const Stretch& stretch) const {
    const auto at_least = [](const Rows& rivals) { return least_factor(*rivals[1], *rivals[0]); };
    const auto at_most = [](const Rows& rivals) { return most_factor(*rivals[1], *rivals[0]); };
    const Rows& peak = *std::ranges::max_element(stretch.places, {}, at_least);
    if (at_least(peak) <= std::max(at_most(stretch.places.front()), at_most(stretch.places.back())))
      return "";
    return fmt::format(", with a peak of {} at {}", factor_with_interval(*peak[1], *peak[0]),
                       place(*peak[0]));
  }

  // From where a lead that was large stays small, if that is before its end.
  std::string where_it_fades(const Stretch& stretch) const {
    const auto is_small = [](const Rows& rivals) { return most_factor(*rivals[1], *rivals[0]) < small_lead; };
    std::size_t from = stretch.places.size();
    while (from > 0 && is_small(stretch.places[from - 1])) --from;
    const bool was_large = factor_between(*stretch.places[0][1], *stretch.places[0][0]) > small_lead;
    if (stretch.leader.empty() || !was_large || from + 1 >= stretch.places.size()) return "";
    return fmt::format(", and by under {:.0f}% from {}", 100 * (small_lead - 1),
                       place(*stretch.places[from][0]));
  }

  const Finding& finding_;
  std::size_t ranked_;
};

}  // namespace

std::string name_by(const Finding& finding, const std::string& pattern, const Row& row) {
  const std::string name = measure::fill_in(pattern, row, shown);
  if (finding.names.contains(name)) return finding.names.at(name);
  return name.empty() ? row.backend_asked : name;
}

Rows rivals_in(const Finding& finding, Rows rows) {
  std::ranges::stable_sort(rows, {}, &Row::ns_per_round);
  std::set<std::string> seen;
  Rows rivals;
  for (const Row* row : rows) {
    if (seen.insert(name_by(finding, finding.among, *row)).second) rivals.push_back(row);
  }
  return rivals;
}

Statement statement_on(const Finding& finding, const Rows& rows, std::size_t ranked) {
  const Judge judge(finding, ranked);
  switch (finding.kind) {
    case FindingKind::trend: return judge.trend(rows);
    case FindingKind::lead: return judge.lead(rows);
    case FindingKind::parts: return judge.parts(*std::ranges::min(rows, {}, &Row::ns_per_round));
    case FindingKind::agree: return judge.agree(rows);
    case FindingKind::compare: break;
  }
  return judge.compare(rows);
}

}  // namespace torus::report
