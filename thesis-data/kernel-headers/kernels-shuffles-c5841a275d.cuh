

namespace torus::kernel {

// The value that another lane of this warp passes to the same call. Only the lane's low five bits count.
template <class T>
TORUS_INLINE T shuffle(const T& value, int lane) {
  auto words = recast<WordsOf<T>>(value);
  for_each<WordsOf<T>::count>([&](auto k) { words.word[k] = __shfl_sync(all_lanes, words.word[k], lane); });
  return recast<T>(words);
}

}  // namespace torus::kernel
