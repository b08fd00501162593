#include "measure/campaign.hpp"

#include <algorithm>
#include <random>

#include "measure/stopwatch.hpp"

namespace torus::measure {

Campaign::Campaign(const std::vector<Subject>& subjects, Method method, std::size_t ranked_together,
                   Dispatcher& dispatcher)
    : method_(method), least_repeats_(least_repeats_for(method, ranked_together)), dispatcher_(dispatcher) {
  for (const Subject& subject : subjects) {
    Subject& kept = subjects_.try_emplace(subject.key, subject).first->second;
    kept.breakdown = kept.breakdown || subject.breakdown;
  }
  for (const auto& [trial, answers] : dispatcher.evidence())
    passes_ = std::max(passes_, answers.back().repeat);
}

void Campaign::prepare(const Crew& crew) {
  for (const bool ablations : {false, true}) {
    dispatch(crew.share_out(unprepared(ablations)));
    // What is left must be alone, or was refused while other workers held the memory.
    std::vector<Chore> left = unprepared(ablations);
    sort_by_job(left);
    dispatch({left});
  }
}

std::vector<const Subject*> Campaign::unsettled() const {
  std::vector<const Subject*> subjects;
  for (const auto& [key, subject] : subjects_) {
    if (!settled(subject)) subjects.push_back(&subject);
  }
  return subjects;
}

void Campaign::time_one_pass() {
  const Stopwatch stopwatch;
  std::vector<Order> orders;
  for (const Subject* subject : unsettled()) {
    orders.push_back(order_for({subject, {whole_round}}));
    for (const Part& part : ablations_of(*subject)) {
      if (findings(*subject, part.name).can_be_timed()) orders.push_back(order_for({subject, part}));
    }
  }
  std::seed_seq seeds{method_.seed, method_.seed >> 32, static_cast<std::uint64_t>(++passes_)};
  std::mt19937_64 random(seeds);
  std::shuffle(orders.begin(), orders.end(), random);
  for (Order& order : orders) {
    order.repeat = passes_;
    order.seed = random();
    order.rough = method_.rough;
  }
  dispatcher_.dispatch({orders});
  timing_seconds_ += stopwatch.seconds();
}

std::optional<std::string> Campaign::settled(const Subject& subject) const {
  const Findings whole = findings(subject);
  if (whole.status != "ok") return whole.status;
  return reason_to_stop(method_, {times_of(whole.runs), static_cast<int>(whole.runs.size()), least_repeats_,
                                  timing_seconds_ > time_limit_for(method_, subjects_.size())});
}

std::vector<Chore> Campaign::unprepared(bool ablations) const {
  std::vector<Chore> chores;
  for (const auto& [key, subject] : subjects_) {
    const Findings whole = findings(subject);
    if (!whole.prepared) chores.push_back({&subject, {whole_round}});
    if (!ablations || !whole.can_be_timed() || text_in(whole.facts, "ran_on") != "GPU") continue;
    for (const Part& part : ablations_of(subject)) {
      if (!findings(subject, part.name).prepared) chores.push_back({&subject, part});
    }
  }
  return chores;
}

void Campaign::dispatch(const std::vector<std::vector<Chore>>& queues) {
  std::vector<std::vector<Order>> orders;
  for (const std::vector<Chore>& queue : queues) {
    orders.emplace_back();
    for (const Chore& chore : queue) orders.back().push_back(order_for(chore));
  }
  dispatcher_.dispatch(orders);
}

Order Campaign::order_for(const Chore& chore) const {
  const Subject& subject = *chore.subject;
  Order order{trial_name(subject, chore.part.name), subject.point, chore.part.without};
  // What was verified is what gets timed: `auto` may not choose anew, nor may a lighter kernel get other
  // tiles.
  if (order.without.any() || subject.tunes) {
    const Settings chosen = settings_from_flags(text_in(findings(subject).facts, "flags"));
    order.point.settings.insert(order.point.settings.end(), chosen.begin(), chosen.end());
  }
  return order;
}

Findings Campaign::findings(const Subject& subject, const std::string& part) const {
  return findings_on(subject, part, dispatcher_.evidence());
}

}  // namespace torus::measure
