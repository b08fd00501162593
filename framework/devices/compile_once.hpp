// What both compilers share: their results are cached, and their slowness can be reported.
#pragma once

#include <functional>
#include <string>

namespace torus {

// Calls `compile` unless the cache has `key`, which is everything that the result depends on.
std::string compile_once(const std::string& key, const std::function<std::string()>& compile);

// For programs only. `tell` is called, on another thread, for each compilation that lasts two seconds.
void on_slow_compile(void (*tell)());

}  // namespace torus
