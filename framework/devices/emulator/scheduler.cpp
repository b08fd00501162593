#include "devices/emulator/scheduler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/context/fiber.hpp>
#include <numeric>
#include <vector>

#include "core/fail.hpp"
#include "devices/emulator/stacks.hpp"
#include "topology/placement.hpp"

namespace torus {
namespace {

using boost::context::fiber;
using kernel::Scope;
using kernel::u32;
using kernel::u64;
using kernel::WarpOperation;

constexpr u32 every_lane = ~u32{0};

struct Warp {
  std::array<fiber, warp_size> lanes;
  u32 ready = every_lane, arrived = 0;  // a bit per lane
  WarpOperation operation{};
  std::array<u64, warp_size> offered{}, results{};
  std::array<int, warp_size> sources{};
};

struct Block {
  u32 number = 0;
  std::vector<Warp> warps;
  std::vector<char> shared_variables;  // while another block runs
  int laziness = 1;                    // it runs once in this many times that it is drawn
  bool is_listed = true;
  std::array<std::int64_t, 3> arrivals{};  // per Scope, kept by the scope's first block
};

// Blocks that are on the emulated GPU together.
class Wave {
 public:
  Wave(const EmulatedGrid& grid, const std::vector<u32>& numbers, kernel::EmulatorCalls& calls,
       std::mt19937_64& random, LinkCounts& seen)
      : grid_(grid),
        calls_(calls),
        random_(random),
        seen_(seen),
        // All ones are a NaN, so reading what nobody wrote shows in the result.
        shared_(numbers.size() * (grid.shared_bytes + 16), '\xff'),
        stacks_(std::ssize(numbers) * grid.threads, grid.stack_bytes),
        blocks_(numbers.size()) {
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      blocks_[k].number = numbers[k];
      blocks_[k].warps.resize(grid.threads / warp_size);
      blocks_[k].shared_variables.assign(grid.shared_variables.size(), '\xff');
      blocks_[k].laziness = 1 << random() % 4;
      listed_.push_back(&blocks_[k]);
    }
    current = this;
    calls = {.blocks = {static_cast<u32>(grid.blocks)},
             .barrier = [](Scope scope) { current->barrier(scope); },
             .meet_warp = [](WarpOperation operation, u64 value,
                             int lane) { return current->meet(operation, value, lane); },
             .yield = [] { current->yield(); },
             .in_cluster_block = [](const char* address,
                                    int rank) { return current->in_cluster_block(address, rank); },
             .note_link = [](const void* address) { current->note_link(address); }};
  }

  ~Wave() { current = nullptr; }
  Wave(const Wave&) = delete;
  Wave& operator=(const Wave&) = delete;

  void run(const std::function<void()>& thread) {
    for (Block& block : blocks_)
      for (Warp& warp : block.warps)
        for (fiber& lane : warp.lanes) lane = start_fiber(thread);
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

  fiber start_fiber(const std::function<void()>& thread) {
    return {std::allocator_arg, stacks_.at(unfinished_++), [this, &thread](fiber&& scheduler) {
              scheduler_ = std::move(scheduler);
              thread();
              --unfinished_;
              return std::move(scheduler_);
            }};
  }

  // Returns false once none of its threads can go on.
  bool run_for_a_while(Block& block) {
    const std::size_t count = block.warps.size();
    for (std::size_t turns = 1 + random_() % (8 * count); turns > 0; --turns) {
      std::size_t number = random_() % count, tried = 0;
      for (; tried < count && block.warps[number].ready == 0; ++tried) number = (number + 1) % count;
      if (tried == count) return false;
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

  void barrier(Scope scope) {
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
  }

  void release(Block& block) {
    for (Warp& warp : block.warps) warp.ready = every_lane;
    if (!std::exchange(block.is_listed, true)) listed_.push_back(&block);
  }

  u64 meet(WarpOperation operation, u64 value, int source) {
    Warp& warp = *warp_;
    const int lane = lane_;
    if (warp.arrived != 0 && warp.operation != operation)
      fault_ = "the lanes of a warp are at different warp operations";
    warp.operation = operation;
    warp.offered[lane] = value;
    warp.sources[lane] = source & (warp_size - 1);
    if ((warp.arrived |= u32{1} << lane) == every_lane) {
      const u64 all = operation == WarpOperation::add
                          ? std::accumulate(warp.offered.begin(), warp.offered.end(), u64{0})
                          : *std::max_element(warp.offered.begin(), warp.offered.end());
      for (int k = 0; k < warp_size; ++k)
        warp.results[k] = operation == WarpOperation::shuffle ? warp.offered[warp.sources[k]] : all;
      warp.ready = std::exchange(warp.arrived, 0);
    }
    suspend();
    return warp.results[lane];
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
  std::vector<char> shared_;
  FiberStacks stacks_;
  std::vector<Block> blocks_;
  std::vector<Block*> listed_;  // those that may have a thread to run
  std::int64_t unfinished_ = 0;
  std::string fault_;

  fiber scheduler_;
  Block* block_ = nullptr;
  Warp* warp_ = nullptr;
  int lane_ = 0;
};

}  // namespace

void emulate(const EmulatedGrid& grid, kernel::EmulatorCalls& calls, const std::function<void()>& thread,
             std::mt19937_64& random, LinkCounts& seen) {
  // A GPU promises no order among blocks that need not run together.
  std::vector<u32> groups(grid.blocks / grid.together());
  std::iota(groups.begin(), groups.end(), 0);
  std::shuffle(groups.begin(), groups.end(), random);
  constexpr std::size_t blocks_at_once = 4;
  std::vector<u32> numbers;
  for (const u32& group : groups) {
    for (u32 k = 0; k < grid.together(); ++k)
      numbers.push_back(static_cast<u32>(group * grid.together()) + k);
    if (numbers.size() < blocks_at_once && &group != &groups.back()) continue;
    Wave(grid, numbers, calls, random, seen).run(thread);
    numbers.clear();
  }
}

}  // namespace torus
