// A point's distance and direction from the origin: hypot, atan2 and the inverse trigonometric functions.


namespace torus::math {

TORUS_OUTLINE double hypot(double x, double y) {
  if (abs(x) == infinity() || abs(y) == infinity()) return infinity();
  const double larger = abs(x) > abs(y) ? abs(x) : abs(y);
  const int scale = larger > 0x1p400 ? -600 : larger < 0x1p-400 ? 700 : 0;  // keeps the squares in range
  const double a = x * power_of_two(scale), b = y * power_of_two(scale);
  const detail::Wide<double> square = detail::exact_product(a, a) + detail::exact_product(b, b);
  const double root = sqrt(square.high);
  if (root == 0) return 0;
  // A Newton step on the full square makes exact results exact.
  return (root + (fma(-root, root, square.high) + square.low) / (2 * root)) * power_of_two(-scale);
}

TORUS_OUTLINE float hypot(float x, float y) {
  const double a = abs(x), b = abs(y);
  return static_cast<float>(a == infinity() || b == infinity() ? infinity() : sqrt(a * a + b * b));
}

TORUS_OUTLINE double atan2(double y, double x) {
  using namespace detail;
  using C = Coefficients<double>;
  if (x != x || y != y) return quiet_nan();
  const bool steep = abs(y) > abs(x);
  double rise = abs(steep ? x : y), run = abs(steep ? y : x);
  if (run == infinity()) rise = rise == infinity() ? 1 : 0;
  if (run == infinity() || run == 0) run = 1;
  const double scale = run > 0x1p1000 ? 0.25 : run < 0x1p-400 ? 0x1p600 : 1;
  rise *= scale;
  run *= scale;

  // Past pi/8, the angle is measured from the diagonal.
  const bool diagonal = rise > 0.4142 * run;
  const Wide<double> slope = (diagonal ? ordered_sum(-run, rise) : Wide<double>{rise, 0}) /
                             (diagonal ? ordered_sum(run, rise) : Wide<double>{run, 0});
  const double z = slope.high * slope.high;
  const Wide<double> rest{slope.high, slope.low + z * (slope.high * C::atan_tail(z) - slope.low)};

  // The result is eighths * pi/4 +- rest, mirrored in the diagonal and then in the y axis.
  const bool leftward = copysign(1.0, x) < 0;
  double eighths = diagonal ? 1 : steep ? 2 : 0;
  if (leftward) eighths = 4 - eighths;
  const Wide<double> base = Wide<double>{eighths, 0} * C::quarter_pi();
  return copysign((base + (steep != leftward ? -rest : rest)).rounded(), y);
}
TORUS_INLINE float atan2(float y, float x) { return static_cast<float>(atan2(double{y}, double{x})); }

template <class Real>
TORUS_INLINE Real atan(Real x) {
  return atan2(x, Real(1));
}

template <class Real>
TORUS_OUTLINE Real asin(Real x) {
  const double sine = x;
  return static_cast<Real>(atan2(sine, sqrt(fma(-sine, sine, 1.0))));
}

template <class Real>
TORUS_OUTLINE Real acos(Real x) {
  const double cosine = x;
  return static_cast<Real>(atan2(sqrt(fma(-cosine, cosine, 1.0)), cosine));
}

}  // namespace torus::math
