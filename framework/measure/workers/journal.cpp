#include "measure/workers/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <fstream>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "measure/store/json.hpp"

namespace torus::measure {

void to_json(nlohmann::json& cells, const Row& row) {
  cells = row.further;
  for (const std::string& column : summary_columns()) {
    if (const std::string text = text_in(row, column); !text.empty()) cells[column] = text;
  }
}

void from_json(const nlohmann::json& cells, Row& row) {
  for (const auto& [column, text] : cells.items()) set_cell(row, column, text.get<std::string>());
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, model, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerTask, key, part, point, row, repeat, seed, rough)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Batch, tasks, log, alone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedRun, rounds, seconds, clock_mhz)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskResult, key, part, repeat, row, runs, deferred)

void write_batch(const std::filesystem::path& path, const Batch& batch) {
  write_file(path, json_text(batch));
}
Batch read_batch(const std::filesystem::path& path) { return nlohmann::json::parse(read_file(path)); }

void write_machine(const std::filesystem::path& path, const Machine& machine) {
  write_file(path, json_text(machine));
}
Machine read_machine(const std::filesystem::path& path) { return nlohmann::json::parse(read_file(path)); }

void append_result(const std::filesystem::path& log, const TaskResult& result) {
  // The first line end closes whatever a dying worker left open.
  std::ofstream file(log, std::ios::app);
  if (!(file << '\n' << json_text(result) << std::flush))
    fail("cannot write {}: {}", log.string(), system_reason());
}

std::vector<TaskResult> read_log(const std::filesystem::path& log) {
  std::vector<TaskResult> results;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    const auto json = nlohmann::json::parse(line, nullptr, false);
    if (json.is_object()) results.push_back(json.get<TaskResult>());
  }
  return results;
}

Journal::Journal(std::filesystem::path folder, const std::string& identity, const std::string& overwrite)
    : folder_(std::move(folder)) {
  const std::string output = folder_.parent_path().string();
  std::error_code error;
  create_directories(folder_ / "kernels", error);
  if (error) reject("cannot write in {}: {}", output, error.message());
  lock_.reset(::open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_.is_open()) reject("cannot write in {}: {}", folder_.string(), system_reason());
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    reject("another measurement is being written to {}", output);

  std::set<std::filesystem::path> logs;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    if (entry.path().extension() == ".jsonl") logs.insert(entry.path());
  }
  const std::filesystem::path begun_on = folder_ / "identity.txt", begun_for = folder_ / "overwrite.txt";
  const bool afresh =
      !overwrite.empty() && (!exists(begun_for) || read_file(begun_for) != identity + overwrite);
  if (afresh || !exists(begun_on)) {
    for (const std::filesystem::path& log : logs) remove(log);
    write_file(begun_on, identity);
    if (afresh) write_file(begun_for, identity + overwrite);
  } else if (const std::string then = read_file(begun_on); then != identity) {
    reject(
        "{} holds an unfinished measurement from {}, but this is {}; finish it there, choose another folder, "
        "or start again with --overwrite",
        output, then, identity);
  }
  for (const std::filesystem::path& log : logs) take_up(read_log(log));
}

void Journal::take_up(const std::vector<TaskResult>& results) {
  for (const auto& [key, part, repeat, row, runs, deferred] : results) {
    if (deferred) continue;
    last_repeat_ = std::max(last_repeat_, repeat);
    Measurement& measurement = measurements_[{key, part}];
    if (repeat == 0) measurement.row = row;
    measurement.row.status = row.status;
    measurement.row.reason = row.reason;
    if (repeat == 0 || !row.ok()) continue;
    measurement.runs[repeat] = runs;
    measurement.setup_seconds.push_back(row.setup_seconds.value_or(0));
    if (row.copy_seconds) measurement.row.copy_seconds = row.copy_seconds;
  }
}

std::filesystem::path Journal::fresh_log() {
  for (;;) {
    std::filesystem::path log = folder_ / fmt::format("{:06}.jsonl", logs_++);
    if (!exists(log)) return log;
  }
}

const Measurement* Journal::find(const std::string& key, Part part) const {
  const auto found = measurements_.find({key, part});
  return found == measurements_.end() ? nullptr : &found->second;
}

}  // namespace torus::measure
