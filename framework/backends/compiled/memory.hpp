// An engine's memory on its device.
#pragma once

#include <memory>
#include <vector>

#include "codegen/kernel_source.hpp"
#include "kernels/arguments.cuh"

namespace torus {

class FieldMemory {
 public:
  FieldMemory(Device& device, const KernelSpec& spec)
      : device_(device), plan_(spec.plan), stride_(spec.stride()) {}

  std::int64_t bytes_for(std::int64_t fields) const { return fields * stride_ * value_bytes(); }
  Buffer allocate(std::int64_t bytes);
  std::int64_t most_bytes_held() const { return most_held_; }

  // `field` holds one copy, which all then get, or all copies.
  void put(char* buffer, int slot, const Field& field);
  Field get(const char* buffer, int slot);

  template <class T>
  std::vector<T> get_array(const void* from, std::int64_t count) {
    std::vector<T> values(count);
    device_.download(values.data(), from, count * static_cast<std::int64_t>(sizeof(T)));
    return values;
  }

 private:
  std::int64_t value_bytes() const { return static_cast<std::int64_t>(bytes_of(plan_->precision)); }

  Device& device_;
  std::shared_ptr<const Plan> plan_;
  std::int64_t stride_;
  std::int64_t most_held_ = 0;  // nothing is freed before the engine is
};

}  // namespace torus
