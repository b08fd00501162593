// The neighbours that a phase reads. Values of each width have a transport of their own, so that a byte
// travels as a byte.



namespace torus::kernel {

// `Memory` says how values cross between blocks.
template <int P, class Memory>
class Neighbours {
 public:
  TORUS_INLINE Neighbours(Workspace& space, const ThreadPosition& me, Memory memory)
      : parts_(space, me, memory) {}

  TORUS_INLINE void send(u32 epoch, const Slot (*own)[cells]) {
    for_each<Stencil<P>::parts>([&](auto k) TORUS_INLINED { parts_[k].send(epoch, own); });
  }

  TORUS_INLINE void receive(u32 epoch, const Slot (*own)[cells], Slot* ghosts) {
    for_each<Stencil<P>::parts>([&](auto k) TORUS_INLINED { parts_[k].receive(epoch, own, ghosts); });
  }

  TORUS_INLINE static void fill(const Slot (*own)[cells], Slot* ghosts) {
    for_each<Stencil<P>::parts>([&](auto k) {
      using Reads = Stencil<P, decltype(k)::value>;
      fill_with_own<Reads>(own, ghosts + Reads::first_ghost);
    });
  }

 private:
  template <int K>
  class Part {
    using Reads = Stencil<P, K>;
    using T = Message<Reads::value_bytes>;
    using CrossBlock = typename Memory::template CrossBlock<Reads, T>;
    static constexpr int rows = room_for(config.slots * config.window_rows);

   public:
    TORUS_INLINE Part(Workspace& space, const ThreadPosition& me, const Memory& memory)
        : transport_(space, me, memory.template make<CrossBlock>(space, me)) {}

    TORUS_INLINE void send(u32 epoch, const Slot (*own)[cells]) {
      if constexpr (sizeof(T) == sizeof(Slot)) {
        transport_.send(epoch, own);
      } else {
        transport_.send(epoch, Narrowed(own).value);
      }
    }

    TORUS_INLINE void receive(u32 epoch, const Slot (*own)[cells], Slot* ghosts) {
      if constexpr (sizeof(T) == sizeof(Slot)) {
        transport_.receive(epoch, own, ghosts + Reads::first_ghost);
      } else {
        T arrived[room_for(Reads::ghost_count)];
        for_each<Reads::ghost_count>([&](auto g) { arrived[g] = T(ghosts[Reads::first_ghost + g]); });
        transport_.receive(epoch, Narrowed(own).value, arrived);
        for_each<Reads::ghost_count>([&](auto g) { ghosts[Reads::first_ghost + g] = arrived[g]; });
      }
    }

   private:
    struct Narrowed {
      T value[rows][cells];

      TORUS_INLINE explicit Narrowed(const Slot (*own)[cells]) {
        for_each<rows * cells>([&](auto k) { value[k / cells][k % cells] = T(own[k / cells][k % cells]); });
      }
    };

    Transport<Reads, T, CrossBlock> transport_;
  };

  OneOfEach<Part, Stencil<P>::parts> parts_;
};

// Where nodes stay in registers, and where tiles are loaded in turn.
template <class Sync>
struct ByBuffer {
  template <class Reads, class T>
  using CrossBlock = CrossBlockByBuffer<Reads, T, Sync>;

  template <class Made>
  TORUS_INLINE static Made make(Workspace& space, const ThreadPosition& me) {
    return Made(space, me);
  }
};

template <class Source>
struct ByFields {
  template <class Reads, class T>
  using CrossBlock = CrossBlockByFields<Reads, T, Source>;
  template <class Made>
  TORUS_INLINE Made make(Workspace& /*space*/, const ThreadPosition& me) const {
    return Made(source, me);
  }
  Source source;
};

}  // namespace torus::kernel
