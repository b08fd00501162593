#include "measure/subject.hpp"

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "measure/facts.hpp"
#include "measure/workload.hpp"

namespace torus::measure {
namespace {

std::string key_of(const Point& point) {
  std::string content = fmt::format("{}\n{}\n{}", point.model.text, flags_of(point.settings), point.twin);
  for (const auto& [option, value] : point.settings) {
    if (option == "load") content += fingerprint(read_file(split_assignment(value, "--load").second));
  }
  return fingerprint(content);
}

void size_up(Subject& subject, const Task& task) {
  const Program& program = task.job.program;
  subject.large = too_large_for_reference(program);
  subject.tunes = task.choices.backend == "auto";
  if (!carries_state(program)) return;
  constexpr double bytes_per_value = 24;  // in the engine, in its oracle, and in copies to compare
  subject.bytes_to_verify =
      bytes_per_value * static_cast<double>(program.nodes() * program.copies * std::ssize(program.fields));
}

}  // namespace

std::vector<Subject> subjects_of(const std::vector<Point>& points, bool breakdown) {
  std::vector<Subject> subjects;
  std::vector<Error> faults;
  for (const Point& point : points) {
    throw_if_interrupted();
    Subject& subject = subjects.emplace_back(Subject{point, key_of(point), facts_of(point), "", breakdown});
    try {
      const Task task = task_of(point);
      update(subject.facts, facts_of(task));
      size_up(subject, as_timed(task));
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      if (error.kind() == Error::Kind::bad_input) faults.push_back(error);
      subject.refusal = error.what();
    }
  }
  if (!faults.empty() && faults.size() == points.size()) throw Error(faults.front());
  return subjects;
}

std::vector<Part> ablations_of(const Subject& subject) {
  if (!subject.breakdown) return {};
  std::vector<Part> parts{{"compute", {.waiting = true, .transport = true, .summary = true}},
                          {"compute+waiting", {.transport = true, .summary = true}},
                          {"compute+transport", {.waiting = true, .summary = true}}};
  if (number_in(subject.facts, "summaries") > 0) parts.push_back({"no summary", {.summary = true}});
  return parts;
}

std::string trial_name(const Subject& subject, const std::string& part) { return subject.key + " " + part; }

Findings findings_on(const Subject& subject, const std::string& part, const Evidence& evidence) {
  if (!subject.refusal.empty()) return {"skipped", subject.refusal, true};
  Findings findings;
  const auto answers = evidence.find(trial_name(subject, part));
  if (answers == evidence.end()) return findings;
  findings.prepared = true;
  for (const Answer& answer : answers->second) {
    update(findings.facts, answer.facts);
    if (answer.status != "ok") {
      findings.status = answer.status;
      findings.reason = answer.reason;
    } else if (answer.repeat > 0) {
      findings.runs[answer.repeat] = answer.runs;
      findings.setup_seconds.push_back(number_in(answer.facts, "setup_seconds").value_or(0));
    }
  }
  return findings;
}

}  // namespace torus::measure
