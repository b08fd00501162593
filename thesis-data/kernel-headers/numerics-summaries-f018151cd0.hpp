// The running totals behind sum, min, max and count, and behind the digest. Each starts as all zero bits,
// takes terms by add(value, node), joins another by merge() and ends with result<Real>().


namespace torus::math {

// The sum under --math native.
struct PlainSum {
  double total;

  TORUS_INLINE void add(double v, u64 /*node*/) { total += v; }
  TORUS_INLINE void merge(PlainSum other) { total += other.total; }
  template <class Real>
  TORUS_INLINE double result() const {
    return static_cast<Real>(total);
  }
};

// Adds one word per term, modulo 2^64.
template <class Rule>
struct WordSum {
  u64 word;

  TORUS_INLINE void add(double v, u64 node) { word += Rule::word(v, node); }
  TORUS_INLINE void merge(WordSum other) { word += other.word; }
  template <class Real>
  TORUS_INLINE double result() const {
    return Rule::template result<Real>(word);
  }
};

// Keeps the largest of one word per term.
template <class Rule>
struct WordMaximum {
  u64 word;

  TORUS_INLINE void add(double v, u64 node) { merge({Rule::word(v, node)}); }
  TORUS_INLINE void merge(WordMaximum other) { word = other.word > word ? other.word : word; }
  template <class Real>
  TORUS_INLINE double result() const {
    return Rule::template result<Real>(word);
  }
};

struct CountRule {
  TORUS_INLINE static u64 word(double v, u64 /*node*/) { return v != 0; }
  template <class Real>
  TORUS_INLINE static double result(u64 word) {
    return static_cast<Real>(word);
  }
};

// Maps numbers to words in the same order, or the reverse, with -0 below +0. NaN beats everything.
template <bool Reverse>
struct OrderRule {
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

// Stirs a value with its node (copy * nodes + id), so that a wrong or misplaced value changes the sum of all.
TORUS_INLINE u64 node_hash(double v, u64 node) {
  u64 h = bits_of(canonical(v)) ^ (node + 1) * 0x9e3779b97f4a7c15ULL;
  h = (h ^ h >> 32) * 0xd6e8feb86659fd93ULL;
  h = (h ^ h >> 32) * 0xd6e8feb86659fd93ULL;
  return h ^ h >> 32;
}

struct HashRule {
  TORUS_INLINE static u64 word(double v, u64 node) { return node_hash(v, node); }
};

// The complement of the first node that is not finite; 0 if there is none.
struct NonfiniteRule {
  TORUS_INLINE static u64 word(double v, u64 node) { return is_finite(v) ? 0 : ~node; }
};

using Count = WordSum<CountRule>;
using Hash = WordSum<HashRule>;
using Minimum = WordMaximum<OrderRule<true>>;
using Maximum = WordMaximum<OrderRule<false>>;
using FirstNonfinite = WordMaximum<NonfiniteRule>;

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
