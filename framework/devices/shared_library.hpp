#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace torus {

// Code loaded while the program runs.
class SharedLibrary {
 public:
  // Null if it cannot be loaded. `name` is a path, or a file name for the system's search.
  static std::unique_ptr<SharedLibrary> open(const std::string& name);
  // From a library's bytes, without a file.
  static std::unique_ptr<SharedLibrary> from_bytes(std::string_view bytes);

  SharedLibrary(void* handle, int descriptor) : handle_(handle), descriptor_(descriptor) {}
  ~SharedLibrary();
  SharedLibrary(const SharedLibrary&) = delete;
  SharedLibrary& operator=(const SharedLibrary&) = delete;

  // Null if there is no such symbol.
  template <class Pointer>
  Pointer find(const char* symbol) const {
    return reinterpret_cast<Pointer>(address_of(symbol));
  }

  // The calling thread's copy of all its thread_local variables; empty until that thread has used one.
  std::span<char> thread_locals() const;

 private:
  void* address_of(const char* symbol) const;

  void* handle_;
  int descriptor_;
};

}  // namespace torus
