#include "devices/compile_once.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "core/cache.hpp"

namespace torus {
namespace {

std::atomic<void (*)()> tell_of_slow_compile = nullptr;

}  // namespace

std::string compile_once(const std::string& key, const std::function<std::string()>& compile) {
  if (std::optional<std::string> bytes = cache_find(key)) return *bytes;
  std::jthread watcher;
  std::promise<void> end;  // goes before the watcher does, which wakes it
  if (const auto tell = tell_of_slow_compile.load())
    watcher = std::jthread([tell, ended = end.get_future()] {
      if (ended.wait_for(std::chrono::seconds(2)) == std::future_status::timeout) tell();
    });
  std::string bytes = compile();
  cache_store(key, bytes);
  return bytes;
}

void on_slow_compile(void (*tell)()) { tell_of_slow_compile = tell; }

}  // namespace torus
