// What to run, and how to run it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/field.hpp"
#include "language/program.hpp"
#include "plan/part_shape.hpp"

namespace torus {

class Peers;

enum class Math { strict, native };

// What to run. Under Math::strict it alone decides the result.
struct Job {
  Program program;
  std::uint64_t seed = 0;
  Math math = Math::strict;
  bool allow_nonfinite = false;
  // By field index. Each has the program's size and precision, its field's type, and either one copy (for
  // all) or all of them.
  std::map<int, std::shared_ptr<const Field>> loaded;
  // Only in the job that each rank makes of it. Its fields then have the part's stored size.
  std::optional<PartShape> part;
  Peers* peers = nullptr;
};

// Parts of a round to leave out, so as to time the rest. The results are then meaningless.
struct Ablation {
  bool waiting = false, transport = false, summary = false;
  bool network = false;  // between ranks; the others are parts of a GPU kernel

  bool any() const { return waiting || transport || summary; }
};

// Whom a kernel is written for: the machine, or a reader.
enum class Style { tuned, plain };

constexpr const char* to_string(Style style) { return style == Style::plain ? "plain" : "tuned"; }

enum class Cache { l1, l2 };

constexpr const char* to_string(Cache cache) { return cache == Cache::l1 ? "L1" : "L2"; }

constexpr Size every_rank{{0, 1, 1}};  // --ranks auto

// How to run it. What is left empty is chosen; what is given is obeyed or refused.
struct Choices {
  // Each of these three is a name, or the path of a policy's file.
  std::string backend = "auto";
  std::optional<std::string> sync, summary;
  std::optional<Cache> cache;  // which may serve reads of global memory
  std::optional<Size> block, nodes_per_thread;
  std::optional<int> halo;
  std::optional<Size> ranks;  // the parts along each axis; one number leaves their shape open
  Style style = Style::tuned;
  bool as_written = false;  // every step is worked out in every round, whether or not it need be
  bool emulate = false;
  int device = 0;
  std::optional<int> threads;

  std::uint64_t schedule_seed = 1;    // the emulator's order of threads
  std::uint64_t allocation_seed = 0;  // nonzero: buffers start at offsets drawn from it
  std::uint64_t expected_rounds = 1;  // tells `auto` how much tuning the run can repay
  bool timed = false;                 // Engine::time() will be called
  bool time_records = false;          // timed rounds also work out the records
  Ablation without;

  // Whether the sync, the halo and the tiles are found by trial. With `--sync auto` the backend stays.
  bool is_searched() const { return backend == "auto" || sync == "auto"; }
  bool names_sync() const { return sync && sync != "auto"; }
};

}  // namespace torus
