// Values of several types: side by side in registers, and one field after another in memory.


namespace torus::kernel {

constexpr u64 stride =
    field_stride(i64(volume(config.extent)) * config.copies);  // values in a field of a buffer

template <ValueType Type>
using TypeOf = Either<Type == ValueType::real, Real,
                      Either<Type == ValueType::u8, u8,
                             Either<Type == ValueType::i32, int, Either<Type == ValueType::u32, u32, i64>>>>;

template <class T>
constexpr bool is_whole = T(0.5) == 0;

// A value in a Slot or a Term, and back. In a model without integers both do nothing, and in any other the
// compiler needs no instruction for them.
template <class Holder, class T>
TORUS_INLINE Holder packed(T value) {
  if constexpr (is_whole<Holder> && !is_whole<T>) {
    return Holder(math::bits_of(value));
  } else {
    return Holder(Either < sizeof(T) == 4 && is_whole<T>, u32, T > (value));
  }
}

template <class T, class Holder>
TORUS_INLINE T unpacked(Holder held) {
  if constexpr (is_whole<Holder> && !is_whole<T>) {
    return sizeof(T) == 4 ? T(math::float_from(u32(held))) : T(math::double_from(held));
  } else {
    return T(held);
  }
}

// What a Slot becomes on its way to another thread, if it holds that many bytes.
template <int Bytes>
using Message = Either<Bytes == sizeof(Slot), Slot, Either<Bytes == 1, u8, u32>>;

// The types of a buffer's fields.
template <ValueType... Each>
struct Slots {
  static constexpr int count = sizeof...(Each);

  TORUS_INLINE static constexpr ValueType type(int slot) {
    constexpr ValueType types[] = {Each..., ValueType::real};
    return types[slot];
  }

  TORUS_INLINE static constexpr u64 bytes_before(int slot) {
    constexpr int widths[] = {width_of(Each, sizeof(Real))..., 0};
    u64 bytes = 0;
    for (int k = 0; k < slot; ++k) bytes += widths[k] * stride;
    return bytes;
  }

  template <int K, class T = TypeOf<type(K)>>
  TORUS_INLINE static T* field(const void* buffer) {
    constexpr u64 before = bytes_before(K);
    return reinterpret_cast<T*>(static_cast<char*>(const_cast<void*>(buffer)) + before);
  }
};

// A term as its total takes it, and a result as a double carries it: that of integers as their bits.
template <class Total>
TORUS_INLINE auto term_for(const Total& total, Term term) {
  return unpacked<decltype(math::result_of<Real>(total))>(term);
}

template <class Total>
TORUS_INLINE double carried_result(const Total& total) {
  const auto result = total.template result<Real>();
  if constexpr (is_whole<decltype(total.template result<Real>())>) {
    return math::double_from(result);
  } else {
    return result;
  }
}

}  // namespace torus::kernel
