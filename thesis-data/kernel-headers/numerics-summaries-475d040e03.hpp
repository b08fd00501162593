// The running totals behind sum, min, max and count, and behind the digest. Each starts as all zero bits,
// takes terms by add(value, node), joins another by merge() and ends with result<Real>().


namespace torus::math {

// The sum under --math native.
struct PlainSum {
  double total;

  TORUS_INLINE void add(double v, u64 /*node*/) { total += v; }
  TORUS_INLINE static PlainSum of(double v) { return {v}; }
  TORUS_INLINE void merge(PlainSum other) { total += other.total; }
  template <class Real>
  TORUS_INLINE double result() const {
    return static_cast<Real>(total);
  }
};

// Adds one word per term, modulo 2^64.
template <class Rule>
struct WordSum {
  using Term = typename Rule::Term;
  u64 word;

  TORUS_INLINE void add(Term v, u64 node) { word += Rule::word(v, node); }
  TORUS_INLINE static WordSum of(Term v) { return {Rule::word(v, 0)}; }
  TORUS_INLINE void merge(WordSum other) { word += other.word; }
  template <class Real>
  TORUS_INLINE Term result() const {
    return Rule::template result<Real>(word);
  }
};

// Keeps the largest of one word per term.
template <class Rule>
struct WordMaximum {
  using Term = typename Rule::Term;
  u64 word;

  TORUS_INLINE void add(Term v, u64 node) { merge({Rule::word(v, node)}); }
  TORUS_INLINE static WordMaximum of(Term v) { return {Rule::word(v, 0)}; }
  TORUS_INLINE void merge(WordMaximum other) { word = other.word > word ? other.word : word; }
  template <class Real>
  TORUS_INLINE Term result() const {
    return Rule::template result<Real>(word);
  }
};

struct CountRule {
  using Term = double;
  TORUS_INLINE static u64 word(double v, u64 /*node*/) { return v != 0; }
  template <class Real>
  TORUS_INLINE static double result(u64 word) {
    return static_cast<Real>(word);
  }
};

// Maps numbers to words in the same order, or the reverse, with -0 below +0. NaN beats everything.
template <bool Reverse>
struct OrderRule {
  using Term = double;
  static constexpr u64 sign = u64{1} << 63;

  TORUS_INLINE static u64 word(double v, u64 /*node*/) {
    const u64 bits = bits_of(v) ^ (Reverse ? sign : 0);
    return v != v ? ~u64{0} : (bits & sign) != 0 ? ~bits : bits | sign;
  }
  template <class Real>
  TORUS_INLINE static double result(u64 word) {
    return canonical(double_from(((word & sign) != 0 ? word ^ sign : ~word) ^ (Reverse ? sign : 0)));
  }
};

// An integer's word is its bits with some of them flipped, which can put the words in its order or the
// reverse.
template <u64 Flipped>
struct IntegerRule {
  using Term = i64;
  TORUS_INLINE static u64 word(i64 v, u64 /*node*/) { return static_cast<u64>(v) ^ Flipped; }
  template <class Real>
  TORUS_INLINE static i64 result(u64 word) {
    return static_cast<i64>(word ^ Flipped);
  }
};

// Stirs a value with its node (copy * nodes + id), so that a wrong or misplaced value changes the sum of all.
TORUS_INLINE u64 node_hash(double v, u64 node) {
  u64 h = bits_of(canonical(v)) ^ (node + 1) * 0x9e3779b97f4a7c15ULL;
  h = (h ^ h >> 32) * 0xd6e8feb86659fd93ULL;
  h = (h ^ h >> 32) * 0xd6e8feb86659fd93ULL;
  return h ^ h >> 32;
}

struct HashRule {
  using Term = double;
  TORUS_INLINE static u64 word(double v, u64 node) { return node_hash(v, node); }
};

// The complement of the first node that is not finite; 0 if there is none.
struct NonfiniteRule {
  using Term = double;
  TORUS_INLINE static u64 word(double v, u64 node) { return is_finite(v) ? 0 : ~node; }
};

using Count = WordSum<CountRule>;
using Hash = WordSum<HashRule>;
using Minimum = WordMaximum<OrderRule<true>>;
using Maximum = WordMaximum<OrderRule<false>>;
using FirstNonfinite = WordMaximum<NonfiniteRule>;
// Their terms and results are i64, whatever Real is.
using IntegerSum = WordSum<IntegerRule<0>>;
using IntegerMinimum = WordMaximum<IntegerRule<(~u64{0} >> 1)>>;
using IntegerMaximum = WordMaximum<IntegerRule<(u64{1} << 63)>>;

// Plain kernels start from Total::of(term), and go on with these.
template <class Total>
TORUS_INLINE Total merged(Total a, Total b) {
  a.merge(b);
  return a;
}
TORUS_INLINE ExactSum merged(ExactSum a, ExactSum b) {
  const int top = static_cast<int>(a.top > b.top ? a.top : b.top);
  a = a.raised(top), b = b.raised(top);
  for (int k = 0; k < ExactSum::places; ++k) a.digit[k] += b.digit[k];
  return a;
}
// A Real, or the i64 of a total of integers.
template <class Real, class Total>
TORUS_INLINE auto result_of(const Total& total) {
  const auto result = total.template result<Real>();
  if constexpr (decltype(total.template result<Real>())(0.5) == 0) {
    return result;
  } else {
    return static_cast<Real>(result);
  }
}

// What a run reports of each field. Only the host reads it.
struct FieldSurvey {
  Minimum lowest;
  Maximum highest;
  Hash hash;
  FirstNonfinite nonfinite;

  TORUS_INLINE void add(double v, u64 node) {
    lowest.add(v, node);
    highest.add(v, node);
    hash.add(v, node);
    nonfinite.add(v, node);
  }
  TORUS_INLINE void merge(const FieldSurvey& other) {
    lowest.merge(other.lowest);
    highest.merge(other.highest);
    hash.merge(other.hash);
    nonfinite.merge(other.nonfinite);
  }
};

}  // namespace torus::math
