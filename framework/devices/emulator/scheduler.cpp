#include "devices/emulator/scheduler.hpp"

#include <sys/mman.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <boost/context/fiber.hpp>
#include <boost/core/noncopyable.hpp>
#include <ctime>
#include <memory>
#include <numeric>
#include <vector>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "domain/tiling.hpp"

namespace torus {
namespace {

using boost::context::fiber;
using kernel::Scope;
using kernel::u32;
using kernel::u64;
using kernel::WarpOperation;

// Stacks for many fibers in one mapping, since the system allows a process only some 65,000 mappings.
// The mapping is kept for the thread's next FiberStacks, so only one may exist on a thread at a time.
class FiberStacks {
 public:
  // One stack, in the form of a Boost.Context allocator.
  struct Stack {
    boost::context::stack_context context;

    boost::context::stack_context allocate() const { return context; }
    void deallocate(boost::context::stack_context& /*stack*/) const {}
  };

  FiberStacks(std::int64_t count, std::int64_t bytes_each) : bytes_each_(bytes_each) {
    // Fresh pages cost more than the threads that run on them.
    thread_local std::shared_ptr<void> mapping;
    thread_local std::int64_t mapped = 0;
    const std::int64_t bytes = count * bytes_each;
    if (bytes > mapped) {
      mapping.reset();
      mapped = 0;
      void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
      if (start == MAP_FAILED)
        refuse(
            "emulating {} threads needs {} of address space, which this process cannot have. Use a smaller "
            "torus, or --sync launch",
            count, format_bytes(bytes));
      madvise(start, bytes, MADV_NOHUGEPAGE);
      mapping = {start, [bytes](void* each) { munmap(each, bytes); }};
      mapped = bytes;
    }
    start_ = static_cast<char*>(mapping.get());
#ifdef __SANITIZE_ADDRESS__  // a fiber's last frames never return, so their guards are still marked
    ASAN_UNPOISON_MEMORY_REGION(start_, bytes);
#endif
  }

  Stack at(std::int64_t number) const {
    // Tops a power of two apart would all compete for the same few lines of the processor's caches.
    const std::int64_t stagger = number % 16 * 256;
    Stack stack;
    stack.context.size = bytes_each_ - stagger;
    stack.context.sp = start_ + (number + 1) * bytes_each_ - stagger;
    return stack;
  }

 private:
  char* start_;
  std::int64_t bytes_each_;
};

// What a lane brings to a warp operation. The result takes the value's place.
struct Offer {
  u64 value;
  u32 lanes;
  std::uint8_t source;
  WarpOperation operation;
};

struct Warp {
  std::array<fiber, warp_size> lanes;
  u32 present = 0, ready = 0, arrived = 0;  // a bit per lane
  std::array<Offer, warp_size> offers{};
  u32 rest = 0, longest_rest = 0;  // in draws of its block

  // A warp whose vote fails is likely to be polling for another's message. It rests, for longer each time, or
  // nearly all the time would go on polls.
  void rest_after_vote(bool has_passed, std::mt19937_64& random) {
    constexpr u32 first = 8, limit = 256;
    longest_rest = has_passed ? 0 : std::clamp(2 * longest_rest, first, limit);
    rest = random() % (longest_rest + 1);
  }
  bool can_run() const { return ready != 0 && rest == 0; }
};

struct Block {
  u32 number = 0;
  std::vector<Warp> warps;
  std::vector<char> shared_variables;  // while another block runs
  int laziness = 1;                    // it runs once in this many times that it is drawn
  bool is_listed = true;
  std::array<std::int64_t, 3> arrivals{};  // per Scope, kept by the scope's first block
  int votes = 0, votes_at_last_barrier = 0;
};

// Unlike the time of day, it does not depend on what else the machine does.
double processor_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// Blocks that are on the emulated GPU together.
class Wave : boost::noncopyable {
 public:
  Wave(const EmulatedGrid& grid, const std::vector<u32>& numbers, kernel::EmulatorCalls& calls,
       EmulatorState& state)
      : grid_(grid),
        calls_(calls),
        random_(state.random),
        seen_(state.seen),
        patience_seconds_(state.patience_seconds *
                          (1 + static_cast<double>(numbers.size()) * grid.threads / threads_per_patience)),
        // All ones are a NaN, so reading what nobody wrote shows in the result.
        shared_(numbers.size() * (grid.shared_bytes + 16), '\xff'),
        stacks_(std::ssize(numbers) * grid.threads, grid.stack_bytes),
        blocks_(numbers.size()) {
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      blocks_[k].number = numbers[k];
      blocks_[k].warps.resize((grid.threads + warp_size - 1) / warp_size);
      blocks_[k].shared_variables.assign(grid.shared_variables.size(), '\xff');
      blocks_[k].laziness = 1 << random_() % 4;
      listed_.push_back(&blocks_[k]);
    }
    current = this;
    calls = {.threads = {static_cast<u32>(grid.threads), 1, 1},
             .blocks = {static_cast<u32>(grid.blocks), 1, 1},
             .barrier = [](Scope scope, bool vote) { return current->barrier(scope, vote); },
             .meet_warp =
                 [](WarpOperation operation, u32 lanes, u64 value, int source) {
                   return current->meet({value, lanes, static_cast<std::uint8_t>(source), operation});
                 },
             .yield = [] { current->yield(); },
             .lap = [](const char* file, int line) { current->lap(file, line); },
             .in_cluster_block = [](const char* address,
                                    int rank) { return current->in_cluster_block(address, rank); },
             .note_link = [](const void* address) { current->note_link(address); }};
  }

  // A fiber's destructor would unwind it, and so run a faulty kernel's code. It owns nothing, so it is
  // dropped.
  ~Wave() {
    for (Block& block : blocks_)
      for (Warp& warp : block.warps)
        for (fiber& lane : warp.lanes) std::construct_at(&lane);
    current = nullptr;
  }

  void run(const std::function<void()>& thread) {
    for (Block& block : blocks_)
      for (int number = 0; number < grid_.threads; ++number) {
        Warp& warp = block.warps[number / warp_size];
        warp.lanes[number % warp_size] = start_fiber(thread);
        warp.ready = warp.present |= u32{1} << number % warp_size;
      }
    while (!listed_.empty() && fault_.empty()) {
      const std::size_t drawn = random_() % listed_.size();
      Block& block = *listed_[drawn];
      if (random_() % block.laziness != 0 || run_for_a_while(block)) continue;
      block.is_listed = false;
      listed_[drawn] = listed_.back();
      listed_.pop_back();
    }
    if (!fault_.empty()) fail("the emulated kernel is faulty: {}", fault_);
    if (unfinished_ > 0)
      fail("the emulated kernel would hang: {} threads wait at a barrier or shuffle that others never reach",
           unfinished_);
  }

 private:
  static thread_local inline Wave* current = nullptr;
  static constexpr int laps_per_turn = 8, laps_per_look_at_clock = 1 << 12, threads_per_patience = 20000;

  fiber start_fiber(const std::function<void()>& thread) {
    return {std::allocator_arg, stacks_.at(unfinished_++), [this, &thread](fiber&& scheduler) {
              scheduler_ = std::move(scheduler);
              thread();
              --unfinished_;
              calls_.has_progressed = true;
              return std::move(scheduler_);
            }};
  }

  // Returns false once none of its threads can go on.
  bool run_for_a_while(Block& block) {
    const std::size_t count = block.warps.size();
    for (Warp& warp : block.warps) warp.rest -= warp.rest > 0;
    for (std::size_t turns = 1 + random_() % (8 * count); turns > 0; --turns) {
      std::size_t number = random_() % count, tried = 0;
      for (; tried < count && !block.warps[number].can_run(); ++tried) number = (number + 1) % count;
      if (tried == count) return std::ranges::any_of(block.warps, std::identity(), &Warp::ready);
      run_lanes(block, static_cast<int>(number));
    }
    return true;
  }

  void change_to(Block& block) {
    if (block_ == &block) return;
    if (block_) std::ranges::copy(grid_.shared_variables, block_->shared_variables.begin());
    std::ranges::copy(block.shared_variables, grid_.shared_variables.begin());
    block_ = &block;
  }

  void run_lanes(Block& block, int number) {
    change_to(block);
    warp_ = &block.warps[number];
    calls_.block.x = block.number;
    calls_.shared = shared_of(block);
    const auto order = static_cast<int>(random_() % warp_size);
    for (int k = 0; k < warp_size; ++k) {
      lane_ = k ^ order;
      if ((warp_->ready >> lane_ & 1) == 0) continue;
      warp_->ready &= ~(u32{1} << lane_);
      calls_.thread.x = number * warp_size + lane_;
      fiber& lane = warp_->lanes[lane_];
      lane = std::move(lane).resume();
    }
  }

  void suspend() { scheduler_ = std::move(scheduler_).resume(); }

  void yield() {
    warp_->ready |= u32{1} << lane_;
    suspend();
  }

  // The thread goes round a loop, where it may be waiting for another.
  void lap(const char* file, int line) {
    if (++laps_ % laps_per_look_at_clock == 0 && is_out_of_patience())
      fault_ = fmt::format(
          "{}:{}: this loop does not end. If it waits, no thread does what it waits for{}", file, line,
          grid_.is_cooperative ? "" : "; only in a cooperative launch can blocks wait for each other");
    if (laps_ % laps_per_turn == 0) yield();
  }

  bool is_out_of_patience() {
    const double now = processor_seconds();
    if (std::exchange(calls_.has_progressed, false) || deadline_ == 0) deadline_ = now + patience_seconds_;
    return now > deadline_;
  }

  int barrier(Scope scope, bool vote) {
    block_->votes += vote;
    const std::ptrdiff_t span = scope == Scope::block     ? 1
                                : scope == Scope::cluster ? grid_.cluster_blocks
                                                          : std::ssize(blocks_);
    if (scope == Scope::grid && !grid_.is_cooperative) fault_ = "a grid sync without a cooperative launch";
    Block* first = first_of(span);
    std::int64_t& arrivals = first->arrivals[static_cast<int>(scope)];
    if (++arrivals == span * grid_.threads) {
      arrivals = 0;
      std::for_each(first, first + span, [&](Block& block) { release(block); });
    }
    suspend();
    return block_->votes_at_last_barrier;
  }

  void release(Block& block) {
    for (Warp& warp : block.warps) warp.ready = warp.present;
    block.votes_at_last_barrier = std::exchange(block.votes, 0);
    if (!std::exchange(block.is_listed, true)) listed_.push_back(&block);
  }

  u64 meet(const Offer& offer) {
    Warp& warp = *warp_;
    Offer& mine = warp.offers[lane_] = offer;
    mine.lanes &= warp.present;
    if ((mine.lanes >> lane_ & 1) == 0) fault_ = "a lane is not in the mask of its own warp operation";
    warp.arrived |= u32{1} << lane_;
    if ((warp.arrived & mine.lanes) == mine.lanes) complete(warp, mine.lanes, mine.operation);
    suspend();
    return mine.value;
  }

  void complete(Warp& warp, u32 lanes, WarpOperation operation) {
    std::array<u64, warp_size> offered;
    offered.fill(~u64{0});  // a NaN for reading a lane that takes no part
    u64 all = 0;
    for (u32 left = lanes; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const Offer& offer = warp.offers[lane];
      if (offer.lanes != lanes) return;  // it has other lanes to meet first
      if (offer.operation != operation) fault_ = "the lanes of a warp are at different warp operations";
      offered[lane] = offer.value;
      all = operation == WarpOperation::add ? all + offer.value : std::max(all, offer.value);
    }
    for (u32 left = lanes; left != 0; left &= left - 1) {
      Offer& offer = warp.offers[std::countr_zero(left)];
      offer.value = operation == WarpOperation::shuffle ? offered[offer.source % warp_size] : all;
    }
    if (operation == WarpOperation::all) warp.rest_after_vote(all == 0, random_);
    warp.arrived &= ~lanes;
    warp.ready |= lanes;
  }

  Block* first_of(std::ptrdiff_t span) { return blocks_.data() + (block_ - blocks_.data()) / span * span; }
  char* shared_of(const Block& block) {
    return shared_.data() + (&block - blocks_.data()) * (grid_.shared_bytes + 16);
  }

  char* in_cluster_block(const char* address, int rank) {
    return shared_of(first_of(grid_.cluster_blocks)[rank]) + (address - shared_of(*block_));
  }

  void note_link(const void* address) {
    const bool is_shared = address >= shared_.data() && address < shared_.data() + shared_.size();
    ++(!address ? seen_.shuffle : is_shared ? seen_.shared : seen_.global);
  }

  const EmulatedGrid& grid_;
  kernel::EmulatorCalls& calls_;
  std::mt19937_64& random_;
  LinkCounts& seen_;
  double patience_seconds_, deadline_ = 0;
  std::vector<char> shared_;
  FiberStacks stacks_;
  std::vector<Block> blocks_;
  std::vector<Block*> listed_;  // those that may have a thread to run
  std::int64_t unfinished_ = 0, laps_ = 0;
  std::string fault_;

  fiber scheduler_;
  Block* block_ = nullptr;
  Warp* warp_ = nullptr;
  int lane_ = 0;
};

}  // namespace

void emulate(const EmulatedGrid& grid, kernel::EmulatorCalls& calls, EmulatorState& state,
             const std::function<void()>& thread) {
  // A GPU promises no order among blocks that need not run together.
  std::vector<u32> groups(grid.blocks / grid.together());
  std::iota(groups.begin(), groups.end(), 0);
  std::shuffle(groups.begin(), groups.end(), state.random);
  constexpr std::size_t blocks_at_once = 4;
  std::vector<u32> numbers;
  for (const u32& group : groups) {
    for (u32 k = 0; k < grid.together(); ++k)
      numbers.push_back(static_cast<u32>(group * grid.together()) + k);
    if (numbers.size() < blocks_at_once && &group != &groups.back()) continue;
    Wave(grid, numbers, calls, state).run(thread);
    numbers.clear();
  }
}

}  // namespace torus
