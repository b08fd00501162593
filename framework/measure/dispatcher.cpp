#include "measure/dispatcher.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <csignal>
#include <future>
#include <set>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"

namespace torus::measure {
namespace {

constexpr int after_signal = 128;

std::string cause_of_death(const ProcessResult& result) {
  if (result.status == after_signal + SIGALRM) return fmt::format("it took more than {} s", patience_seconds);
  const std::string how = result.status > after_signal
                              ? fmt::format("died of signal {}", result.status - after_signal)
                              : fmt::format("ended with status {}", result.status);
  const std::string_view last_words = trimmed(result.err);
  return fmt::format("its process {}{}{}", how, last_words.empty() ? "" : ": ", last_words.substr(0, 400));
}

// Such signals come from a person or a scheduler more often than from the point in hand.
bool was_told_to_end(const ProcessResult& result) {
  const int signal = result.status - after_signal;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

}  // namespace

Dispatcher::Dispatcher(std::filesystem::path folder, const std::string& identity, bool afresh,
                       Launcher launch)
    : folder_(std::move(folder)), launch_(std::move(launch)) {
  std::error_code error;
  std::filesystem::create_directories(folder_ / "kernels", error);
  if (error) reject("cannot write in {}: {}", folder_.parent_path().string(), error.message());
  lock_.reset(::open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_.is_open()) reject("cannot write in {}: {}", folder_.string(), system_reason());
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    reject("another measurement is being written to {}", folder_.parent_path().string());
  }

  const std::filesystem::path begun_on = folder_ / "identity.txt";
  if (afresh || !std::filesystem::exists(begun_on)) {
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
      if (entry.path().extension() == ".jsonl") std::filesystem::remove(entry.path());
    }
    write_file(begun_on, identity);
  } else if (const std::string then = read_file(begun_on); then != identity) {
    reject(
        "{} holds an unfinished measurement from {}, but this is {}; finish it there, choose another folder, "
        "or start again with --overwrite",
        folder_.parent_path().string(), then, identity);
  }
  std::set<std::filesystem::path> pages;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    if (entry.path().extension() == ".jsonl") pages.insert(entry.path());
  }
  for (const std::filesystem::path& old_page : pages) take_up(read_answers(old_page));
}

void Dispatcher::dispatch(const std::vector<std::vector<Order>>& queues) {
  std::vector<std::future<std::vector<Answer>>> workers;
  workers.reserve(queues.size());
  for (const std::vector<Order>& queue : queues) {
    workers.push_back(
        std::async(std::launch::async, [&] { return work_through(queue, queues.size() == 1); }));
  }
  for (auto& worker : workers) take_up(worker.get());
}

std::vector<Answer> Dispatcher::work_through(std::vector<Order> orders, bool alone) {
  std::vector<Answer> all;
  bool second_try = false;
  while (!orders.empty()) {
    const std::filesystem::path answers_file = fresh_page();
    const auto assignment_file = std::filesystem::path(answers_file).replace_extension(".json");
    write_assignment(assignment_file, {orders, answers_file, alone});
    const ProcessResult result = launch_(assignment_file);
    throw_if_interrupted();

    std::vector<Answer> answers = read_answers(answers_file);
    const bool died = answers.size() < orders.size() && (result.status != 0 || answers.empty());
    second_try = died && was_told_to_end(result) && (!second_try || !answers.empty());
    if (died && !second_try) {
      const Order& fatal = orders[answers.size()];
      append_answer(answers_file, answers.emplace_back(
                                      Answer{fatal.trial, fatal.repeat, "failed", cause_of_death(result)}));
    }
    orders.erase(orders.begin(), orders.begin() + std::ssize(answers));
    all.insert(all.end(), answers.begin(), answers.end());
  }
  return all;
}

std::filesystem::path Dispatcher::fresh_page() {
  for (;;) {
    std::filesystem::path page = folder_ / fmt::format("{:06}.jsonl", pages_++);
    if (!std::filesystem::exists(page)) return page;
  }
}

void Dispatcher::take_up(std::vector<Answer> answers) {
  for (Answer& answer : answers) {
    if (answer.status != "deferred") evidence_[answer.trial].push_back(std::move(answer));
  }
}

}  // namespace torus::measure
