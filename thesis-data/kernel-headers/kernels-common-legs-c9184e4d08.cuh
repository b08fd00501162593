// A summary over the torus's own links, as a table of who receives from whom. The host writes it, counts and
// draws by it, and the kernels follow it.


namespace torus::kernel {

// Messages that go one way along an axis, in each of a leg's first `steps` steps.
struct Flow {
  i64 offset = 0;  // from the receiver to the sender
  i64 steps = 0;
  // The receivers of step 0. Each end moves on by its drift in every step.
  i64 first = 0, last = 0;
  int first_drift = 0, last_drift = 0;
  i64 mask = 0, bits = 0;  // only those whose position has these bits

  template <class Whole>
  TORUS_INLINE constexpr bool reaches(Whole step, Whole position) const {
    return step < Whole(steps) && position >= Whole(first) + first_drift * step &&
           position <= Whole(last) + last_drift * step && (position & Whole(mask)) == Whole(bits);
  }

  // Of a wave: the step in which it is at that position, if it ever is.
  template <class Whole>
  TORUS_INLINE constexpr Whole step_at(Whole position) const {
    return (position - Whole(first)) * first_drift;
  }

  // Whether one message travels along each ring.
  TORUS_INLINE constexpr bool is_wave() const {
    return first == last && first_drift == last_drift && first_drift != 0;
  }
};

// What a receiver does with a message.
enum class Receipt {
  add,    // adds it to its total, which is what it sends
  relay,  // the same, but it sends on the message itself
  copy,   // takes it for its total
};

// Steps along one axis that are alike.
struct Leg {
  int axis = 0;
  Receipt receipt = Receipt::add;
  Flow flows[2] = {};            // the second may have no steps, and never has more
  i64 only_x = -1, only_y = -1;  // if not negative, only the rings at that position take part

  TORUS_INLINE constexpr i64 steps() const { return flows[0].steps; }
  TORUS_INLINE constexpr int flow_count() const { return flows[1].steps > 0 ? 2 : 1; }

  template <class Whole, class Position>
  TORUS_INLINE constexpr bool reaches(int flow, Whole step, Position at) const {
    return (only_x < 0 || at.x == Whole(only_x)) && (only_y < 0 || at.y == Whole(only_y)) &&
           flows[flow].reaches(step, Whole(axis == 0   ? at.x
                                           : axis == 1 ? at.y
                                                       : at.z));
  }
};

}  // namespace torus::kernel
