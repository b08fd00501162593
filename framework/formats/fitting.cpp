// From what a file holds to a field of the torus.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "core/memory.hpp"
#include "formats/field_files.hpp"

namespace torus {
namespace {

using ArrayShape = std::vector<std::int64_t>;

// An axis of length one changes nothing about the order of the values.
bool alike(ArrayShape a, ArrayShape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return a == b;
}

// How many copies that shape holds: one, all, or 0 if it does not fit. In CSV the layers are stacked.
std::int64_t copies_held(const ArrayShape& shape, const Size& size, std::int64_t copies) {
  for (const std::int64_t held : {std::int64_t{1}, copies})
    if (alike(shape, shape_of(size, held)) ||
        alike(shape, {held * size.sides.z * size.sides.y, size.sides.x}))
      return held;
  return 0;
}

bool counts_from_zero(const std::vector<double>& values, std::int64_t count, std::int64_t stride) {
  for (std::int64_t i = 0; i < count; ++i)
    if (values[i * stride] != static_cast<double>(i)) return false;
  return true;
}

// pandas can number the columns but not the rows, or the reverse, and such numbers look like data. They are
// dropped only where that makes the size right and the data, being fractions, are plainly something else.
void drop_numbering(Array& array, const std::string& name, const Size& size, std::int64_t copies) {
  if (!array.from_table || array.shape.size() != 2) return;
  const std::int64_t rows = array.shape[0], columns = array.shape[1];
  const bool header =
      counts_from_zero(array.values, columns, 1) && copies_held({rows - 1, columns}, size, copies) != 0;
  const bool index =
      counts_from_zero(array.values, rows, columns) && copies_held({rows, columns - 1}, size, copies) != 0;
  if (!header && !index) return;
  const char* line = header ? "row" : "column";
  if (std::all_of(array.values.begin(), array.values.end(), [](double v) { return v == std::floor(v); }))
    reject(
        "{} holds {}x{} values, a {} more than the torus of {}. Its first {} counts 0, 1, ...; if that is "
        "no data, save it with {}=False",
        name, columns, rows, line, to_string(size), line, header ? "header" : "index");
  std::size_t kept = 0;
  for (std::int64_t i = 0; i < rows * columns; ++i)
    if (header ? i >= columns : i % columns != 0) array.values[kept++] = array.values[i];
  array.values.resize(kept);
  --array.shape[header ? 0 : 1];
}

[[noreturn]] void reject_shape(const ArrayShape& shape, const std::string& name, const Size& size,
                               std::int64_t copies) {
  const std::string held = shape.empty() ? "1" : fmt::to_string(fmt::join(shape.rbegin(), shape.rend(), "x"));
  const bool transposed = copies_held({shape.rbegin(), shape.rend()}, size, copies) != 0;
  reject("{} holds {} values, but the torus is {}{}; {}", name, held, to_string(size),
         copies > 1 ? fmt::format(" in {} copies", copies) : "",
         transposed ? "transpose the data, since a size is width x height and each row is one y"
                    : fmt::format("give {}, or load a file of the torus's size",
                                  shape.size() > 3 ? "its --size and --copies" : "--size " + held));
}

void round_to_f32(std::vector<double>& values, const std::string& name) {
  for (double& value : values) {
    const auto narrow = static_cast<float>(value);
    if (std::isinf(narrow) && std::isfinite(value))
      reject("{}: {} at node {} is too large for f32; use --precision f64", name, value,
             &value - values.data());
    value = narrow;
  }
}

Field fit_array(Array array, const std::string& name, const Size& size, std::int64_t copies,
                Precision precision) {
  if (copies_held(array.shape, size, copies) == 0) drop_numbering(array, name, size, copies);
  const std::int64_t held = copies_held(array.shape, size, copies);
  if (held == 0) reject_shape(array.shape, name, size, copies);
  if (precision == Precision::f32) round_to_f32(array.values, name);
  return {size, held, precision, std::move(array.values)};
}

Field centre_pattern(const Pattern& pattern, const std::string& name, const Size& size, Precision precision) {
  const Vec sides = size.sides;
  if (pattern.width > sides.x || pattern.height > sides.y)
    reject(
        "{}: its header gives a pattern of {}x{}, which is larger than the torus of {}; give a larger --size",
        name, pattern.width, pattern.height, to_string(size));
  require_memory(size.volume() * std::int64_t{sizeof(double)},
                 fmt::format("loading {} onto a torus of {}", name, to_string(size)));
  Field field{size, 1, precision, std::vector<double>(size.volume())};
  const Vec corner{(sides.x - pattern.width) / 2, (sides.y - pattern.height) / 2, (sides.z - 1) / 2};
  for (const Pattern::Run& run : pattern.runs)
    std::fill_n(&field.values[corner.x + run.x + sides.x * (corner.y + run.y + sides.y * corner.z)],
                run.length, run.state);
  return field;
}

}  // namespace

std::vector<std::int64_t> shape_of(const Size& size, std::int64_t copies) {
  ArrayShape shape;
  if (copies > 1) shape.push_back(copies);
  for (int axis = size.dimensions - 1; axis >= 0; --axis) shape.push_back(size.sides[axis]);
  return shape;
}

std::optional<Size> size_given_by(const FieldData& data, std::int64_t copies) {
  if (const auto* pattern = std::get_if<Pattern>(&data.content)) return pattern->grid;
  ArrayShape shape = std::get<Array>(data.content).shape;
  if (shape.size() == 4 || (shape.size() == 3 && copies > 1 && shape[0] == copies))
    shape.erase(shape.begin());
  Size size{.dimensions = std::max(static_cast<int>(shape.size()), 1)};
  for (int axis = 0; axis < std::ssize(shape); ++axis) size.sides[axis] = shape[shape.size() - 1 - axis];
  return size;
}

Field fit_field(FieldData data, const Size& size, std::int64_t copies, Precision precision) {
  if (const auto* pattern = std::get_if<Pattern>(&data.content))
    return centre_pattern(*pattern, data.name, size, precision);
  return fit_array(std::get<Array>(std::move(data.content)), data.name, size, copies, precision);
}

FieldData field_data(const Field& field, const std::string& name) {
  const auto& [sides, dimensions] = field.size;
  bool sound = dimensions >= 1 && dimensions <= 3;
  for (int axis = 0; axis < 3; ++axis)
    sound = sound && (axis < dimensions ? sides[axis] >= 1 : sides[axis] == 1);
  if (!sound)
    reject("{}: the sides {{{}, {}, {}}} make no size of {} dimensions; write 3x2 as {{{{3, 2, 1}}, 2}}",
           name, sides.x, sides.y, sides.z, dimensions);
  if (std::ssize(field.values) != field.size.volume() * field.copies)
    reject("{} has {} values, but its size and copies call for {}", name, field.values.size(),
           field.size.volume() * field.copies);
  return {name, Array{shape_of(field.size, field.copies), field.values}};
}

}  // namespace torus
