#include <fmt/format.h>

#include "formats/field_csv.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

void pass_on_if_long(std::string& text, const ByteSink& sink) {
  if (text.size() < (1 << 16)) return;
  sink(text);
  text.clear();
}

}  // namespace

void write_field_csv(const Field& field, const ByteSink& sink) {
  std::string text;
  std::int64_t written = 0;
  for (const double value : field.values) {
    text += format_number(value, field.precision);
    text += ++written % field.size.sides.x == 0 ? '\n' : ',';
    pass_on_if_long(text, sink);
  }
  sink(text);
}

void write_nonzero_nodes(const Field& field, const ByteSink& sink) {
  std::string text = field.copies > 1 ? "copy,id," : "id,";
  for (int axis = 0; axis < field.size.dimensions; ++axis) text.append(1, "xyz"[axis]).append(",");
  text += "value\n";
  const std::int64_t nodes = field.size.volume();
  for (std::int64_t index = 0; index < std::ssize(field.values); ++index) {
    if (field.values[index] == 0) continue;
    if (field.copies > 1) text += fmt::format("{},", index / nodes);
    text += fmt::format("{},", index % nodes);
    const Vec position = place_in(field.size.sides, index % nodes);
    for (int axis = 0; axis < field.size.dimensions; ++axis) text += fmt::format("{},", position[axis]);
    text.append(format_number(field.values[index], field.precision)).append("\n");
    pass_on_if_long(text, sink);
  }
  sink(text);
}

}  // namespace torus
