#include "devices/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/fail.hpp"

namespace torus {
namespace {

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

std::unique_ptr<SharedLibrary> SharedLibrary::open(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_NODELETE);
  return handle ? std::make_unique<SharedLibrary>(handle, -1) : nullptr;
}

std::unique_ptr<SharedLibrary> SharedLibrary::from_bytes(std::string_view bytes) {
  const int descriptor = memfd_create("torus-kernel", MFD_CLOEXEC);
  auto library = std::make_unique<SharedLibrary>(nullptr, descriptor);
  if (descriptor < 0 || write(descriptor, bytes.data(), bytes.size()) != std::ssize(bytes))
    fail("cannot hold compiled code in memory: {}", std::strerror(errno));
  library->handle_ = dlopen(path_of_descriptor(descriptor).c_str(), RTLD_NOW);
  if (!library->handle_) fail("cannot load compiled code: {}", dlerror());
  return library;
}

SharedLibrary::~SharedLibrary() {
  if (handle_) dlclose(handle_);
  if (descriptor_ < 0) return;
  // The loader knows libraries by path. Were this one still loaded, the next to get its number would be taken
  // for it.
  if (!dlopen(path_of_descriptor(descriptor_).c_str(), RTLD_NOW | RTLD_NOLOAD)) close(descriptor_);
}

std::span<char> SharedLibrary::thread_locals() const {
  struct Search {
    std::size_t module = 0;
    std::span<char> found;
  } search;
  dlinfo(handle_, RTLD_DI_TLS_MODID, &search.module);
  const auto look_at = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
    Search& wanted = *static_cast<Search*>(data);
    if (library->dlpi_tls_modid != wanted.module || !library->dlpi_tls_data) return 0;
    for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum))
      if (segment.p_type == PT_TLS)
        wanted.found = {static_cast<char*>(library->dlpi_tls_data), segment.p_memsz};
    return 1;
  };
  dl_iterate_phdr(look_at, &search);
  return search.found;
}

void* SharedLibrary::address_of(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace torus
