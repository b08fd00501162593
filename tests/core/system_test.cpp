// Processes, interruptions and memory.
#include <csignal>

#include "core/files.hpp"
#include "core/host.hpp"
#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "core/process.hpp"
#include "support/catch.hpp"
#include "support/in_child.hpp"

using namespace torus;

TEST_CASE("a program's output and status come back") {
  const ProcessResult result = run_process({"sh", "-c", "echo out; echo err >&2; exit 7"});
  CHECK(result.out == "out\n");
  CHECK(result.err == "err\n");
  CHECK(result.status == 7);
  CHECK(run_process({"sh", "-c", "kill -TERM $$"}).status == 128 + SIGTERM);
}

TEST_CASE("much output on both streams does not block") {
  const ProcessResult result =
      run_process({"sh", "-c", "head -c 500000 /dev/zero >&2; head -c 700000 /dev/zero"});
  CHECK(result.err.size() == 500'000);
  CHECK(result.out.size() == 700'000);
}

TEST_CASE("arguments stay text, and the folder and environment are as asked") {
  CHECK(run_process({"printf", "%s", "$HOME; `id` *"}).out == "$HOME; `id` *");
  const TemporaryFolder folder;
  write_file(folder / "here", "found");
  CHECK(run_process({"cat", "here"}, {.folder = folder.path()}).out == "found");
  CHECK(run_process({"printenv", "HOME"}, {.environment = {"HOME=/elsewhere"}}).out == "/elsewhere\n");
}

TEST_CASE("a missing program is refused, and a slow one is killed") {
  CHECK_FALSE(find_program("no-such-program"));
  CHECK_THROWS_WITH(run_process({"no-such-program"}), has_text("cannot start no-such-program"));
  CHECK(run_process({"sh", "-c", "sleep 600; true"}, {.timeout_seconds = 0.05}).status == 128 + SIGKILL);
}

TEST_CASE("Ctrl-C ends a running program and throws") {
  const auto interrupted_run = [] {
    catch_interrupts();
    run_process({"sh", "-c", "kill -INT $PPID; sleep 600"});
  };
  CHECK(test::status_in_child(interrupted_run) == 130);
  CHECK_FALSE(interrupted());
}

TEST_CASE("Ctrl-C ends a step that never looks at it, unless there is work to save") {
  const pid_t with_nothing = test::start_child([] {
    catch_interrupts();
    std::raise(SIGINT);
    for (;;) ::pause();
  });
  const auto with_work = [](bool insists) {
    return test::start_child([=] {
      catch_interrupts();
      const WorkToSave work;
      sigset_t alarm, none;
      sigemptyset(&none);
      sigemptyset(&alarm);
      sigaddset(&alarm, SIGALRM);
      ::sigprocmask(SIG_BLOCK, &alarm, nullptr);
      std::raise(SIGINT);
      std::raise(SIGINT);   // within the grace, it counts as the same one
      ::sigsuspend(&none);  // until the grace is over
      if (insists) std::raise(SIGINT);
    });
  };
  const pid_t patient = with_work(false), impatient = with_work(true);
  CHECK(test::status_of(with_nothing) == 130);
  CHECK(test::status_of(patient) == 0);
  CHECK(test::status_of(impatient) == 130);
}

TEST_CASE("free memory respects ulimit") {
  CHECK(available_memory() > 0);
  CHECK_THROWS_WITH(require_memory(std::int64_t{1} << 60, "this"), has_text("this needs 1.0 EiB of memory"));
#ifndef __SANITIZE_ADDRESS__  // its shadow memory alone is past any cap
  const auto capped = [] {
    test::set_limit(RLIMIT_AS, 64 << 20);
    require_memory(64 << 20, "this");
  };
  CHECK(test::status_in_child(capped, "is free") == 3);
#endif
}

TEST_CASE("the kernel's files are read by label") {
  const TemporaryFolder folder;
  write_file(folder / "facts",
             "inactive_file 1\nactive_file 2\nmodel name\t: Some CPU \n4:memory:/jobs\n0::/user\n");
  CHECK(kernel_fact(folder / "facts", "active_file") == "2");
  CHECK(kernel_fact(folder / "facts", "model name") == "Some CPU");
  CHECK(kernel_fact(folder / "facts", ":memory:") == "/jobs");
  CHECK(kernel_fact(folder / "facts", "0::") == "/user");
  CHECK_FALSE(kernel_fact(folder / "facts", "absent"));
  CHECK_FALSE(cpu_name().empty());
}
