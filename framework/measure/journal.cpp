#include "measure/journal.hpp"

#include <fstream>

#include "core/descriptor.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "measure/json.hpp"

namespace torus::measure {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, model, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, trial, point, without, repeat, seed, rough)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Assignment, orders, page, alone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedRun, rounds, seconds, clock_mhz)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, trial, repeat, status, reason, facts, runs)

void write_assignment(const std::filesystem::path& path, const Assignment& assignment) {
  write_file(path, json_text(assignment));
}

Assignment read_assignment(const std::filesystem::path& path) {
  return nlohmann::json::parse(read_file(path)).get<Assignment>();
}

void append_answer(const std::filesystem::path& page, const Answer& answer) {
  // The first line end closes whatever a dying worker left open.
  std::ofstream file(page, std::ios::app);
  if (!(file << '\n' << json_text(answer) << std::flush)) {
    fail("cannot write {}: {}", page.string(), system_reason());
  }
}

std::vector<Answer> read_answers(const std::filesystem::path& page) {
  std::vector<Answer> answers;
  std::ifstream file(page);
  for (std::string line; std::getline(file, line);) {
    const auto json = nlohmann::json::parse(line, nullptr, false);
    if (json.is_object()) answers.push_back(json.get<Answer>());
  }
  return answers;
}

void write_machine(const std::filesystem::path& path, const Machine& machine) {
  write_file(path, json_text(machine));
}

Machine read_machine(const std::filesystem::path& path) {
  return nlohmann::json::parse(read_file(path)).get<Machine>();
}

}  // namespace torus::measure
