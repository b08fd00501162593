// Random numbers as a pure function of who asks and when, so no backend or schedule can change them.
// The generator is Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).


namespace torus::math {

struct RandomBits {
  u32 word[4];
};

TORUS_INLINE RandomBits philox(RandomBits counter, u32 key0, u32 key1) {
  u32 a = counter.word[0], b = counter.word[1], c = counter.word[2], d = counter.word[3];
#ifdef __CUDACC__
#pragma unroll
#else
#pragma GCC unroll 10
#endif
  for (u32 step = 0; step < 10; ++step) {
    const u64 first = u64{0xd2511f53} * a, second = u64{0xcd9e8d57} * c;
    a = static_cast<u32>(second >> 32) ^ b ^ (key0 + step * 0x9e3779b9);
    c = static_cast<u32>(first >> 32) ^ d ^ (key1 + step * 0xbb67ae85);
    b = static_cast<u32>(second);
    d = static_cast<u32>(first);
  }
  return {{a, b, c, d}};
}

// Names a pass through nested repeats: `outer` is 0 outside any, and `pass` counts from 0.
TORUS_INLINE u64 repeat_pass(u64 outer, u32 pass) { return outer << 20 | (pass + 1); }

// The counter holds 40 bits of id, 24 of copy, 48 of round and 16 of call site.
TORUS_INLINE RandomBits draw(u64 seed, u32 copy, u64 id, u64 round, u32 site, u64 pass) {
  const u64 key = seed ^ pass * 0x9e3779b97f4a7c15ULL;
  return philox({{static_cast<u32>(id), static_cast<u32>(id >> 32) | copy << 8, static_cast<u32>(round),
                  static_cast<u32>(round >> 32) | site << 16}},
                static_cast<u32>(key), static_cast<u32>(key >> 32));
}

// From 0 up to but not including 1. The f32 number is the f64 one cut to 23 bits.
template <class Real>
TORUS_INLINE Real uniform(RandomBits bits) {
  if constexpr (sizeof(Real) == 4) return float_from(0x3f800000U | bits.word[0] >> 9) - 1;
  const u64 both = static_cast<u64>(bits.word[0]) << 32 | bits.word[1];
  return static_cast<Real>(double_from(0x3ff0000000000000ULL | both >> 12) - 1);
}

}  // namespace torus::math
