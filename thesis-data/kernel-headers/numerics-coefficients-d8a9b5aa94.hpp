// Written by tests/numerics/derive_coefficients.py.


namespace torus::math::detail {

// NAME_0 + NAME_1 + ... is the constant. All but the last are short, so multiples are exact.
template <class Real>
struct Coefficients;

template <>
struct Coefficients<double> {
  static constexpr double ln2_0 = 0x1.62e42fefa38p-1, ln2_1 = 0x1.ef35793c7673p-45;
  static constexpr double half_pi_0 = 0x1.921fb544p0, half_pi_1 = 0x1.0b4611a6p-34,
                          half_pi_2 = 0x1.3198a2ep-69, half_pi_3 = 0x1.b839a252049c1p-104;
  TORUS_INLINE static Wide<double> log2_e() { return {0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56}; }
  TORUS_INLINE static Wide<double> two_over_pi() { return {0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55}; }
  TORUS_INLINE static Wide<double> quarter_pi() { return {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}; }
  TORUS_INLINE static Wide<double> log10_e() { return {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57}; }
  TORUS_INLINE static Wide<double> third() { return {0x1.5555555555555p-2, 0x1.5555555555555p-56}; }
  TORUS_INLINE static Wide<double> fifth() { return {0x1.999999999999ap-3, -0x1.999999999999ap-57}; }

  // exp(z) = 1 + z + z^2 tail(z), |z| < 0.347
  TORUS_INLINE static double exp_tail(double z) {
    return polynomial(z, 0x1p-1, 0x1.5555555555557p-3, 0x1.5555555555557p-5, 0x1.11111111100b6p-7,
                      0x1.6c16c16c15a3fp-10, 0x1.a01a01abfcb4fp-13, 0x1.a01a01a9fac1bp-16,
                      0x1.71de01f008d38p-19, 0x1.27e4d3eb7f83dp-22, 0x1.af4e71a5813d4p-26,
                      0x1.1f7f7c3c5e32ep-29);
  }

  // 2 atanh(x) = 2x + x^3 tail(x^2), |x| < 0.172
  TORUS_INLINE static double log_tail(double z) {
    return polynomial(z, 0x1.5555555555558p-1, 0x1.999999999519ap-2, 0x1.2492492e143e6p-2,
                      0x1.c71c62ba3869bp-3, 0x1.7462c0aff40b1p-3, 0x1.39fcd91739d16p-3, 0x1.2b6ada4e6cacp-3);
  }

  // sin(x) = x + x^3 tail(x^2), |x| < 0.786
  TORUS_INLINE static double sin_tail(double z) {
    return polynomial(z, -0x1.5555555555555p-3, 0x1.111111111111p-7, -0x1.a01a01a019928p-13,
                      0x1.71de3a545ea1bp-19, -0x1.ae64540f5fa85p-26, 0x1.61217c5986c7cp-33,
                      -0x1.ab163d02a847ep-41);
  }

  // cos(x) = 1 - x^2/2 + x^4 tail(x^2), |x| < 0.786
  TORUS_INLINE static double cos_tail(double z) {
    return polynomial(z, 0x1.5555555555555p-5, -0x1.6c16c16c16961p-10, 0x1.a01a019f4d381p-16,
                      -0x1.27e4fa15f0e44p-22, 0x1.1eeb66ea4f3a7p-29, -0x1.907c32b00a122p-37);
  }

  // tanh(x) = x + x^3 tail(x^2), |x| < 0.625
  TORUS_INLINE static double tanh_tail(double z) {
    return polynomial(z, -0x1.5555555555555p-2, 0x1.11111111110aap-3, -0x1.ba1ba1ba0f45ep-5,
                      0x1.664f487e19bfcp-6, -0x1.226e347630756p-7, 0x1.d6d39b4d151ebp-9,
                      -0x1.7d9f74f4aa94p-10, 0x1.35271e7e808d9p-11, -0x1.f245e30828dc9p-13,
                      0x1.844e0d2d1e99p-14, -0x1.05cd0ef250a11p-15, 0x1.b371fc0f7d3afp-18);
  }

  // sinh(x) = x + x^3 tail(x^2), |x| < 1
  TORUS_INLINE static double sinh_tail(double z) {
    return polynomial(z, 0x1.5555555555555p-3, 0x1.11111111110fdp-7, 0x1.a01a01a01ee78p-13,
                      0x1.71de3a4e146dfp-19, 0x1.ae6460fb64c2cp-26, 0x1.611cb2f7481c7p-33,
                      0x1.b41245f8783f5p-41);
  }

  // atan(x) = x + x^3 tail(x^2), |x| < 0.415
  TORUS_INLINE static double atan_tail(double z) {
    return polynomial(z, -0x1.5555555555555p-2, 0x1.9999999999356p-3, -0x1.249249243674bp-3,
                      0x1.c71c718556905p-4, -0x1.745d0b28d1fe6p-4, 0x1.3b1262bd94452p-4,
                      -0x1.10fa700484de2p-4, 0x1.dfe58bf8f2357p-5, -0x1.a094b840bbcfep-5,
                      0x1.41520002c1d3ep-5, -0x1.3a02e8f02c4c3p-6);
  }

  // atanh(x) = x + x^3/3 + x^5/5 + x^7 tail(x^2), |x| < 0.172
  TORUS_INLINE static double wide_log_tail(double z) {
    return polynomial(z, 0x1.2492492492497p-3, 0x1.c71c71c71525p-4, 0x1.745d17553dd9ap-4,
                      0x1.3b13a50636ac6p-4, 0x1.1115a878884cap-4, 0x1.e01db5df3604fp-5, 0x1.d9df280c03a9p-5);
  }
};

template <>
struct Coefficients<float> {
  static constexpr float ln2_0 = 0x1.62e4p-1F, ln2_1 = 0x1.7f7d1cp-20F;
  static constexpr float half_pi_0 = 0x1.922p0F, half_pi_1 = -0x1.2aep-18F, half_pi_2 = -0x1.deap-31F,
                         half_pi_3 = 0x1.184698p-44F;
  TORUS_INLINE static Wide<float> log2_e() { return {0x1.715476p0F, 0x1.4ae0cp-26F}; }
  TORUS_INLINE static Wide<float> two_over_pi() { return {0x1.45f306p-1F, 0x1.b9391p-26F}; }
  TORUS_INLINE static Wide<float> quarter_pi() { return {0x1.921fb6p-1F, -0x1.777a5cp-26F}; }

  // exp(z) = 1 + z + z^2 tail(z), |z| < 0.347
  TORUS_INLINE static float exp_tail(float z) {
    return polynomial(z, 0x1p-1F, 0x1.555556p-3F, 0x1.5554e8p-5F, 0x1.1110c6p-7F, 0x1.6d43d6p-10F,
                      0x1.a15232p-13F);
  }

  // 2 atanh(x) = 2x + x^3 tail(x^2), |x| < 0.172
  TORUS_INLINE static float log_tail(float z) {
    return polynomial(z, 0x1.55555cp-1F, 0x1.997bfap-2F, 0x1.2eee9ep-2F);
  }

  // sin(x) = x + x^3 tail(x^2), |x| < 0.786
  TORUS_INLINE static float sin_tail(float z) {
    return polynomial(z, -0x1.555556p-3F, 0x1.11110ep-7F, -0x1.a013a2p-13F, 0x1.6dbc34p-19F);
  }

  // cos(x) = 1 - x^2/2 + x^4 tail(x^2), |x| < 0.786
  TORUS_INLINE static float cos_tail(float z) {
    return polynomial(z, 0x1.555554p-5F, -0x1.6c12dp-10F, 0x1.9bd6cep-16F);
  }

  // tanh(x) = x + x^3 tail(x^2), |x| < 0.625
  TORUS_INLINE static float tanh_tail(float z) {
    return polynomial(z, -0x1.555556p-2F, 0x1.1110eap-3F, -0x1.ba0904p-5F, 0x1.64accap-6F, -0x1.117caep-7F,
                      0x1.2ccc68p-9F);
  }
};

// 2/pi in base 2^64, from its whole part on.
TORUS_INLINE u64 two_over_pi_word(int index) {
  static constexpr u64 words[] = {
      0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
      0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  return words[index];
}

}  // namespace torus::math::detail
