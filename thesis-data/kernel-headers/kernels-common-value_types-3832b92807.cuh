// The types in which values are stored and sent. Both the host and the kernels compile this file.


namespace torus {

// `real` is the model's precision. Only a value between two exchanges can be an i64.
enum class ValueType { real, u8, i32, u32, i64 };

TORUS_INLINE constexpr int width_of(ValueType type, int real_bytes) {
  return type == ValueType::real ? real_bytes : type == ValueType::u8 ? 1 : type == ValueType::i64 ? 8 : 4;
}

}  // namespace torus
