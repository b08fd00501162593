// Any bytes must give either an Error, or content that is sound. Unsound content throws std::logic_error.
#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

#include "core/checksum.hpp"
#include "core/error.hpp"
#include "formats/binary.hpp"
#include "formats/checkpoint.hpp"
#include "formats/field_files.hpp"
#include "formats/field_formats.hpp"
#include "formats/gif.hpp"
#include "formats/png.hpp"
#include "formats/table.hpp"
#include "readers.hpp"

namespace torus {
namespace {

void insist(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

// Gives what `read` made of the bytes to `check`, where an Error counts as a find.
template <class Read, class Check>
int if_accepted(const std::string& bytes, const Read& read, const Check& check) {
  decltype(read(bytes, "")) content;
  try {
    content = read(bytes, "fuzz");
  } catch (const Error&) {
    return 0;
  }
  check(content);
  return 0;
}

auto with_reading(Array (*parse)(std::string_view, std::string_view, const Reading&),
                  const Reading& reading) {
  return [=](std::string_view bytes, std::string_view name) { return parse(bytes, name, reading); };
}

void check_whole(const Field& field) {
  insist(std::ssize(field.values) == field.size.volume() * field.copies, "a field has a value per node");
}

void check_array(const Array& array) {
  const FieldData data{"fuzz", array};
  const Field field = fit_field(data, size_given_by(data).value_or(Size{{100, 100, 1}, 2}),
                                array.shape.size() == 4 ? array.shape[0] : 1, Precision::f64);
  check_whole(field);
  if (field.values.size() > 1000) return;
  std::string text;
  write_field_csv(field, [&](std::string_view piece) { text += piece; });
  const std::vector<double> back = parse_field_csv(text, "saved").values;
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  insist(std::equal(back.begin(), back.end(), field.values.begin(), field.values.end(), same),
         "a saved field reads back");
}

void check_pattern(const Pattern& pattern) {
  if (pattern.width > 200 || pattern.height > 200) return;
  const Size snug{{std::max<std::int64_t>(pattern.width, 1), std::max<std::int64_t>(pattern.height, 1), 1},
                  2};
  check_whole(fit_field({"fuzz", pattern}, snug, 1, Precision::f32));
}

void check_table(const Table& table) {
  const Table back = parse_table(to_csv(table), "saved");
  insist(back.columns == table.columns && back.rows == table.rows, "a saved table reads back");
}

void check_checkpoint(const Checkpoint& checkpoint) {
  for (const auto& loaded : checkpoint.loaded) check_whole(*loaded.second);
  for (const auto& carried : checkpoint.state.fields) check_whole(carried.second);
}

// Changed bytes would never get past a checksum, so these two put the checksums right.
std::string with_checkpoint_checksum(std::string bytes) {
  bytes.resize(bytes.size() - std::min<std::size_t>(bytes.size(), 4));
  append_little_endian(bytes, checksum(bytes), 4);
  return bytes;
}

std::string with_png_checksums(std::string bytes) {
  for (std::size_t chunk = 8; chunk + 12 <= bytes.size();) {
    const std::size_t length = unsigned_from(bytes.substr(chunk, 4), true);
    if (chunk + 12 + length > bytes.size()) break;
    std::string sum;
    append_little_endian(sum, checksum(bytes.substr(chunk + 4, 4 + length)), 4);
    std::reverse_copy(sum.begin(), sum.end(), &bytes[chunk + 8 + length]);
    chunk += 12 + length;
  }
  return bytes;
}

}  // namespace

extern "C" int fuzz_field_csv(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, with_reading(parse_field_csv, {}), check_array);
}

// The length picks what the user says, so that any CSV is a seed.
extern "C" int fuzz_told_csv(const std::uint8_t* data, std::size_t size) {
  const std::array<std::optional<bool>, 3> answers{std::nullopt, true, false};
  const std::array<std::optional<char>, 3> marks{std::nullopt, '.', ','};
  const Reading reading{"B", size % 2 == 0 ? "" : "C", answers[size / 2 % 3], answers[size / 6 % 3],
                        marks[size / 18 % 3]};
  return if_accepted({data, data + size}, with_reading(parse_field_csv, reading), check_array);
}

extern "C" int fuzz_npz(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, with_reading(parse_npz, {"B"}), check_array);
}

extern "C" int fuzz_table(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, parse_table, check_table);
}

extern "C" int fuzz_npy(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, parse_npy, check_array);
}

extern "C" int fuzz_rle(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, parse_rle, check_pattern);
}

extern "C" int fuzz_png(const std::uint8_t* data, std::size_t size) {
  return if_accepted(with_png_checksums({data, data + size}), with_reading(parse_png, {}), check_array);
}

extern "C" int fuzz_gif(const std::uint8_t* data, std::size_t size) {
  return if_accepted({data, data + size}, parse_gif_outline, [&](const GifOutline& outline) {
    insist(outline.frames.empty() || outline.frames.back().end < size, "frames end before the file does");
  });
}

extern "C" int fuzz_checkpoint(const std::uint8_t* data, std::size_t size) {
  return if_accepted(with_checkpoint_checksum({data, data + size}), parse_checkpoint, check_checkpoint);
}

}  // namespace torus
