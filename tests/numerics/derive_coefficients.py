"""Derives framework/numerics/coefficients.hpp in rational arithmetic. From the top of the project:

python3 tests/numerics/derive_coefficients.py | clang-format > framework/numerics/coefficients.hpp

Each polynomial is a Taylor series, shortened by Chebyshev economisation on the interval where it is used.
"""
from fractions import Fraction
from math import factorial, floor, frexp
from typing import NamedTuple

TERMS = 30


class Format(NamedTuple):
    name: str
    bits: int
    suffix: str
    ln2_bits: int  # few enough that any exponent times the first piece is exact
    half_pi_bits: int  # the same for a count of quarter turns

    def literal(self, value: Fraction) -> str:
        digits, exponent = float(rounded(value, self.bits)).hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{int(exponent)}{self.suffix}"


DOUBLE, FLOAT = Format("double", 53, "", 42, 33), Format("float", 24, "F", 16, 12)


def rounded(value: Fraction, bits: int) -> Fraction:
    unit = Fraction(2) ** (frexp(value)[1] - bits)
    return round(value / unit) * unit


def pieces(value: Fraction, widths: list[int]) -> list[Fraction]:
    """Numbers of so many bits each, whose sum approaches `value`."""
    result: list[Fraction] = []
    for bits in widths:
        result.append(rounded(value - sum(result), bits))
    return result


def inverse_tangent(n: int, sign: int) -> Fraction:
    """atan(1/n) for sign -1 and atanh(1/n) for sign 1, to 1,400 bits."""
    one = 1 << 1420
    return Fraction(sum(sign**k * (one // n ** (2 * k + 1) // (2 * k + 1)) for k in range(500)), one)


PI = 16 * inverse_tangent(5, -1) - 4 * inverse_tangent(239, -1)
LN2 = 2 * inverse_tangent(3, 1)
LN10 = 3 * LN2 + 2 * inverse_tangent(9, 1)


def chebyshev(low: Fraction, high: Fraction) -> list[list[Fraction]]:
    """The coefficients of the Chebyshev polynomials of an interval."""
    offset, slope, zero = (low + high) / (low - high), 2 / (high - low), Fraction(0)
    result = [[Fraction(1)], [offset, slope]]
    while len(result) < TERMS:
        terms = zip(result[-1] + [zero], [zero] + result[-1], result[-2] + [zero, zero])
        result.append([2 * (offset * same + slope * lower) - older for same, lower, older in terms])
    return result


def economised(series: list[Fraction], low: float, high: float, tolerance: float) -> list[Fraction]:
    error = Fraction(0)
    for basis in reversed(chebyshev(Fraction(str(low)), Fraction(str(high)))):
        weight = series[-1] / basis[-1]
        error += abs(weight)
        if error > tolerance:
            break
        series = [term - weight * part for term, part in zip(series, basis)][:-1]
    return series


def tanh_series() -> list[Fraction]:
    """The coefficients of x^3, x^5, ..., from tanh' = 1 - tanh^2."""
    terms = [Fraction(1)]
    for k in range(1, TERMS + 1):
        terms.append(-sum(a * b for a, b in zip(terms, reversed(terms))) / Fraction(2 * k + 1))
    return terms[1:]


class Tail(NamedTuple):
    name: str
    meaning: str
    series: list[Fraction]
    low: float
    high: float
    weight: float  # the most that the function's relative error grows for each unit of the tail's error

    def define(self, form: Format) -> str:
        terms = economised(self.series, self.low, self.high, 2.0 ** -(form.bits + 3) / self.weight)
        return (f"TORUS_INLINE static {form.name} {self.name}({form.name} z) "
                f"{{ return polynomial(z, {', '.join(map(form.literal, terms))}); }}")


POWERS = range(TERMS)
TAILS = [
    Tail("exp_tail", "exp(z) = 1 + z + z^2 tail(z), |z| < 0.347",
         [Fraction(1, factorial(k + 2)) for k in POWERS], -0.347, 0.347, 0.17),
    Tail("log_tail", "2 atanh(x) = 2x + x^3 tail(x^2), |x| < 0.172",
         [Fraction(2, 2 * k + 3) for k in POWERS], 0, 0.0295, 0.015),
    Tail("sin_tail", "sin(x) = x + x^3 tail(x^2), |x| < 0.786",
         [Fraction(-(-1) ** k, factorial(2 * k + 3)) for k in POWERS], 0, 0.618, 0.69),
    Tail("cos_tail", "cos(x) = 1 - x^2/2 + x^4 tail(x^2), |x| < 0.786",
         [Fraction((-1) ** k, factorial(2 * k + 4)) for k in POWERS], 0, 0.618, 0.54),
    Tail("tanh_tail", "tanh(x) = x + x^3 tail(x^2), |x| < 0.625", tanh_series(), 0, 0.391, 0.44),
]
DOUBLE_TAILS = [
    Tail("sinh_tail", "sinh(x) = x + x^3 tail(x^2), |x| < 1",
         [Fraction(1, factorial(2 * k + 3)) for k in POWERS], 0, 1, 0.86),
    Tail("atan_tail", "atan(x) = x + x^3 tail(x^2), |x| < 0.415",
         [Fraction(-(-1) ** k, 2 * k + 3) for k in POWERS], 0, 0.172, 0.19),
    # pow multiplies this error by up to 745, hence the weight.
    Tail("wide_log_tail", "atanh(x) = x + x^3/3 + x^5/5 + x^7 tail(x^2), |x| < 0.172",
         [Fraction(1, 2 * k + 7) for k in POWERS], 0, 0.0295, 0.0295**3 * 745),
]


def constant(form: Format, name: str, value: Fraction, widths: list[int]) -> str:
    parts = [f"{name}_{k} = {form.literal(part)}" for k, part in enumerate(pieces(value, widths))]
    return f"static constexpr {form.name} {', '.join(parts)};"


def print_format(form: Format) -> None:
    print(f"template <>\nstruct Coefficients<{form.name}> {{")
    print(constant(form, "ln2", LN2, [form.ln2_bits, form.bits]))
    print(constant(form, "half_pi", PI / 2, [form.half_pi_bits] * 3 + [form.bits]))
    wide = {"log2_e": 1 / LN2, "two_over_pi": 2 / PI, "quarter_pi": PI / 4}
    if form is DOUBLE:
        wide |= {"log10_e": 1 / LN10, "third": Fraction(1, 3), "fifth": Fraction(1, 5)}
    for name, value in wide.items():
        high, low = map(form.literal, pieces(value, [form.bits] * 2))
        print(f"TORUS_INLINE static Wide<{form.name}> {name}() {{ return {{{high}, {low}}}; }}")
    for tail in TAILS + (DOUBLE_TAILS if form is DOUBLE else []):
        print(f"\n// {tail.meaning}\n{tail.define(form)}")
    print("};\n")


def main() -> None:
    print("// Written by tests/numerics/derive_coefficients.py.\n#pragma once\n")
    print('#include "numerics/wide.hpp"\n\nnamespace torus::math::detail {\n')
    print("// NAME_0 + NAME_1 + ... is the constant. All but the last are short, so multiples are exact.")
    print("template <class Real>\nstruct Coefficients;\n")
    print_format(DOUBLE)
    print_format(FLOAT)
    words = ", ".join(f"{floor(2 / PI * 2 ** (64 * k)) % 2**64:#018x}" for k in range(20))
    print("// 2/pi in base 2^64, from its whole part on.\nTORUS_INLINE u64 two_over_pi_word(int index) {")
    print(f"static constexpr u64 words[] = {{{words}}};\nreturn words[index];\n}}\n")
    print("}  // namespace torus::math::detail")


if __name__ == "__main__":
    main()
