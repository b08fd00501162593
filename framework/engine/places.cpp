#include "engine/places.hpp"

#include <fmt/format.h>

namespace torus {
namespace {

std::string of_copy(const Program& program, std::int64_t copy) {
  return program.copies > 1 ? fmt::format(" of copy {}", copy) : "";
}

}  // namespace

std::string name_node(const Program& program, std::int64_t index) {
  const std::int64_t id = index % program.nodes();
  const Vec position = place_in(program.size.sides, id);
  std::string text = fmt::format("node {} (x={}", id, position.x);
  for (int axis = 1; axis < program.size.dimensions; ++axis) {
    text += fmt::format(", {}={}", "xyz"[axis], position[axis]);
  }
  return text + ")" + of_copy(program, index / program.nodes());
}

std::string name_record_entry(const Program& program, std::size_t record, std::size_t index) {
  const auto& histogram = program.records[record].histogram;
  const std::size_t width = histogram ? histogram->bins : 1;
  return "record " + program.records[record].name +
         (histogram ? fmt::format(", bin {},", index % width) : "") +
         of_copy(program, static_cast<std::int64_t>(index / width));
}

}  // namespace torus
