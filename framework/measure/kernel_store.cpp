#include "measure/kernel_store.hpp"

#include "core/files.hpp"

namespace torus::measure {

void store_kernels(const std::set<std::string>& names, const std::filesystem::path& from,
                   const std::filesystem::path& to) {
  std::filesystem::create_directories(to / "kernels");
  for (const std::string& name : names) write_file(to / name, read_file(from / name));
}

}  // namespace torus::measure
