#include "core/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>

#include "core/descriptor.hpp"
#include "core/fail.hpp"
#include "core/host.hpp"
#include "core/interrupt.hpp"

namespace torus {
namespace {

// One of the child's output streams.
struct Capture {
  Descriptor reading, writing;
  std::string text;

  Capture() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) refuse("cannot open a pipe: {}", system_reason());
    reading.reset(ends[0]);
    writing.reset(ends[1]);
  }

  void take_what_is_ready() {
    std::array<char, 1 << 16> chunk{};
    const ssize_t count = ::read(reading.get(), chunk.data(), chunk.size());
    if (count > 0)
      text.append(chunk.data(), static_cast<std::size_t>(count));
    else if (count == 0 || errno != EINTR)
      reading.reset();
  }
};

// False if neither stream had news in that time.
bool collect_output(Capture& out, Capture& err, int milliseconds) {
  std::array<pollfd, 2> requests{{{out.reading.get(), POLLIN, 0}, {err.reading.get(), POLLIN, 0}}};
  if (::poll(requests.data(), requests.size(), milliseconds) <= 0) return false;
  if (requests[0].revents != 0) out.take_what_is_ready();
  if (requests[1].revents != 0) err.take_what_is_ready();
  return true;
}

std::vector<std::string> environment_with(const std::vector<std::string>& added) {
  std::vector<std::string> all;
  for (char** entry = environ; *entry != nullptr; ++entry) all.emplace_back(*entry);
  for (const std::string& setting : added) {
    const std::string name = setting.substr(0, setting.find('=')) + '=';
    std::erase_if(all, [&](const std::string& old) { return old.starts_with(name); });
    all.push_back(setting);
  }
  return all;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

// Leads a process group of its own, so that ending it also ends what it started, such as a compiler's passes.
class Child : boost::noncopyable {
 public:
  Child(const std::vector<std::string>& command, const ProcessOptions& options, int out, int err) {
    const auto program = find_program(command.at(0));
    if (!program) refuse("cannot start {}: no such program; install it or add it to PATH", command[0]);
    const std::vector<std::string> environment = environment_with(options.environment);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!options.folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int code = ::posix_spawn(&id_, program->c_str(), &actions, &attributes, pointers_to(command).data(),
                                   pointers_to(environment).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (code != 0) refuse("cannot start {}: {}", command[0], system_reason(code));
  }

  // A short grace lets a compiler remove its temporary files.
  ~Child() {
    if (has_ended()) return;
    signal(SIGTERM);
    for (int wait = 0; wait < 20 && !has_ended(); ++wait) ::poll(nullptr, 0, 10);
    if (has_ended()) return;
    signal(SIGKILL);
    ::waitpid(id_, nullptr, 0);
  }

  void signal(int number) const { ::kill(-id_, number); }
  bool has_ended() {
    ended_ = ended_ || ::waitpid(id_, &report_, WNOHANG) != 0;
    return ended_;
  }
  int status() const { return WIFSIGNALED(report_) ? 128 + WTERMSIG(report_) : WEXITSTATUS(report_); }

 private:
  pid_t id_ = 0;
  int report_ = 0;
  bool ended_ = false;
};

std::optional<std::filesystem::path> if_program(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || ::access(path.c_str(), X_OK) != 0)
    return std::nullopt;
  return std::filesystem::absolute(path);
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return if_program(name);
  std::istringstream folders(environment_value("PATH", "/usr/bin:/bin"));
  for (std::string folder; std::getline(folders, folder, ':');)
    if (auto program = if_program(std::filesystem::path(folder) / name)) return program;
  return std::nullopt;
}

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
  Capture out, err;
  Child child(command, options, out.writing.get(), err.writing.get());
  out.writing.reset();
  err.writing.reset();

  const Stopwatch stopwatch;
  while (!child.has_ended()) {
    throw_if_interrupted();
    if (options.timeout_seconds > 0 && stopwatch.seconds() > options.timeout_seconds) child.signal(SIGKILL);
    collect_output(out, err, out.reading.is_open() || err.reading.is_open() ? 5 : 1);
  }
  while (collect_output(out, err, 0)) throw_if_interrupted();
  return {child.status(), std::move(out.text), std::move(err.text)};
}

}  // namespace torus
