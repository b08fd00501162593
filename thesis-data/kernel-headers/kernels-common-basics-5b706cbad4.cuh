// Small tools for kernels: vectors, and loops that the compiler must unroll.

// The generator drops each such block. They let an editor or a compiler read any of these files alone.


// A constant that functions may be handed. NVRTC and the host compiler need no word for that.
#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#define TORUS_CONSTANT __device__ constexpr
#else
#define TORUS_CONSTANT constexpr
#endif

namespace torus::kernel {

// For a long lambda. The compiler might make it a call, and all that it captures would then leave the
// registers.
#ifdef TORUS_EMULATED
#define TORUS_INLINED
#else
#define TORUS_INLINED __attribute__((always_inline))
#endif

struct Vec {
  Coord x, y, z;
};

TORUS_INLINE constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
TORUS_INLINE constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
TORUS_INLINE constexpr Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

template <int Axis>
TORUS_INLINE constexpr Coord along(Vec v) {
  return Axis == 0 ? v.x : Axis == 1 ? v.y : v.z;
}

// Places in a box are numbered x first. Unsigned division by a constant is the quicker.
TORUS_INLINE constexpr Index volume(Vec box) { return Index(box.x) * Index(box.y) * Index(box.z); }
TORUS_INLINE constexpr Index index_in(Vec box, Vec place) {
  return Index(place.x) + Index(box.x) * (Index(place.y) + Index(box.y) * Index(place.z));
}
template <class Number>
TORUS_INLINE constexpr Vec place_in(Vec box, Number index) {
  using Unsigned = decltype(index + 0U);
  const Unsigned row = index / Unsigned(box.x);
  return {Coord(index % Unsigned(box.x)), Coord(box.z == 1 ? row : row % Unsigned(box.y)),
          Coord(box.z == 1 ? 0 : row / Unsigned(box.y))};
}
TORUS_INLINE constexpr Coord modulo(Coord value, Coord side) { return (value % side + side) % side; }

// C++ has no arrays of length 0.
TORUS_INLINE constexpr int room_for(int count) { return count > 0 ? count : 1; }

// for_each<3>(body) calls body(0), body(1) and body(2) with compile-time constants. A GPU keeps an array in
// registers only if every index into it is one.
template <int N>
struct Constant {
  static constexpr int value = N;
  TORUS_INLINE constexpr operator int() const { return N; }
};
// A list, since a compiler would optimise the body again at each level of a recursion.
template <int... N>
struct Numbers {
  template <int... More>
  using Then = Numbers<N..., int(sizeof...(N)) + More...>;
  template <class Earlier>
  using After = typename Earlier::template Then<N...>;

  template <int First, class Body>
  TORUS_INLINE static void call(Body& body) {
    [[maybe_unused]] const int in_order[] = {0, (body(Constant<First + N>{}), 0)...};
  }
};
template <int Count>
struct UpTo : UpTo<Count - Count / 2>::template After<UpTo<Count / 2>> {};
template <>
struct UpTo<0> : Numbers<> {};
template <>
struct UpTo<1> : Numbers<0> {};

template <int Count, int First = 0, class Body>
TORUS_INLINE void for_each(Body&& body) {
  UpTo<(Count > 0 ? Count : 0)>::template call<First>(body);
}

// One Item<0>, one Item<1> and so on, all built from the same arguments.
template <template <int> class Item, int Count, int First = 0>
struct OneOfEach {
  OneOfEach<Item, Count / 2, First> low;
  OneOfEach<Item, Count - Count / 2, First + Count / 2> high;

  template <class... Args>
  TORUS_INLINE explicit OneOfEach(Args&... args) : low(args...), high(args...) {}
  template <int N>
  TORUS_INLINE Item<N>& operator[](Constant<N> n) {
    if constexpr (N < First + Count / 2) {
      return low[n];
    } else {
      return high[n];
    }
  }
};
template <template <int> class Item, int First>
struct OneOfEach<Item, 1, First> {
  Item<First> item;

  template <class... Args>
  TORUS_INLINE explicit OneOfEach(Args&... args) : item(args...) {}
  TORUS_INLINE Item<First>& operator[](Constant<First>) { return item; }
};
template <template <int> class Item, int First>
struct OneOfEach<Item, 0, First> {
  template <class... Args>
  TORUS_INLINE explicit OneOfEach(Args&...) {}
};

// A value as the words that one instruction moves.
template <class T, int Bytes = sizeof(T)>
struct WordsOf {
  using Word = u64;
  static constexpr int count = Bytes / 8;
  Word word[count];
};

template <class T>
struct WordsOf<T, 4> {
  using Word = u32;
  static constexpr int count = 1;
  Word word[count];
};

template <class T>
struct WordsOf<T, 1> {
  using Word = u8;
  static constexpr int count = 1;
  Word word[count];
};

// Either<true, A, B> is A, and Either<false, A, B> is B.
template <bool IsFirst, class First, class Second>
struct Choice {
  using Type = First;
};
template <class First, class Second>
struct Choice<false, First, Second> {
  using Type = Second;
};
template <bool IsFirst, class First, class Second>
using Either = typename Choice<IsFirst, First, Second>::Type;

}  // namespace torus::kernel
