#include "backends/compiled/memory.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "numerics/bits.hpp"

namespace torus {

Buffer FieldMemory::allocate(std::int64_t bytes) {
  if (bytes == 0) return nullptr;
  if (bytes > 1 << 20) device_.require_room(bytes);
  most_held_ += bytes;
  return device_.allocate(bytes);
}

void FieldMemory::put(char* buffer, int slot, const Field& field) {
  std::vector<float> floats;
  if (plan_->precision == Precision::f32) floats.assign(field.values.begin(), field.values.end());
  const void* values = floats.empty() ? static_cast<const void*>(field.values.data()) : floats.data();
  const std::int64_t bytes = std::ssize(field.values) * value_bytes();
  for (std::int64_t part = 0; part < plan_->copies / field.copies; ++part)
    device_.upload(buffer + bytes_for(slot) + part * bytes, values, bytes);
}

Field FieldMemory::get(const char* buffer, int slot) {
  const std::int64_t count = plan_->size.volume() * plan_->copies;
  require_memory(count * (plan_->precision == Precision::f32 ? 12 : 8), "a copy of a field");
  Field field{plan_->size, plan_->copies, plan_->precision};
  if (plan_->precision == Precision::f32) {
    const std::vector<float> floats = get_array<float>(buffer + bytes_for(slot), count);
    field.values.assign(floats.begin(), floats.end());
  } else {
    field.values = get_array<double>(buffer + bytes_for(slot), count);
  }
  std::transform(field.values.begin(), field.values.end(), field.values.begin(),
                 [](double v) { return math::canonical(v); });
  return field;
}

}  // namespace torus
