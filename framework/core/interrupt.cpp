#include "core/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "core/error.hpp"

namespace torus {
namespace {

std::atomic<bool> interrupt_seen = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may not take a lock");

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  // A write past `ulimit -f` is then reported like one to a full disk, instead of killing the program.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return interrupt_seen; }

void throw_if_interrupted() {
  if (interrupted()) throw Error(Error::Kind::interrupted, "interrupted");
}

}  // namespace torus
