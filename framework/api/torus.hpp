// The library's public interface, installed as <torus/torus.hpp>. Every failure is a torus::Error.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/field.hpp"

namespace torus {

// What to run and how, in the words of `torus run --help`: {{"size", "64x64"}, {"backend", "shared"}}.
// A switch takes "true".
using Options = std::vector<std::pair<std::string, std::string>>;

struct Model {
  std::string name;  // for messages
  std::string text;
  Options options;
  std::map<std::string, Field> start;  // start values by field name, in place of the model's own
};

// From a path, or else the shipped model of that name.
Model load_model(const std::string& path_or_name, Options options = {});

// A record, or a param that differs between copies.
struct Figure {
  std::string name;
  int bins = 0;                // of a histogram; else 0
  std::vector<double> values;  // per copy one value, or its bins; none if round 0 does not define it
};

struct FieldRange {
  std::string name;
  double lowest = 0, highest = 0;
};

struct Result {
  std::uint64_t rounds = 0;               // done
  std::vector<std::uint64_t> stopped_in;  // with `until`, per copy: the round in which it held, else 0
  std::vector<Figure> records, params;
  std::vector<FieldRange> ranges;
  std::map<std::string, Field> fields;  // those of Outputs::keep
  std::string digest;                   // of all fields and records

  Size size;
  std::int64_t copies = 1;
  Precision precision = Precision::f64;
  std::uint64_t seed = 0;

  std::string backend, device;
  std::string flags;  // options that ask for just this way of running
  bool native_math = false, emulated = false;
  bool exact = true;  // whether every backend gives these bits
  std::int64_t memory_bytes = 0;
};

// What Run::complete() writes and hands back. "-" in place of a CSV file is standard output.
struct Outputs {
  std::vector<std::pair<std::string, std::string>> save;  // a field and its .csv, .npy, .png or .gif
  std::string record;                                     // a CSV file
  std::string checkpoint;
  std::uint64_t every = 0;  // rounds between rows, frames and checkpoints; 0: a row per round, one checkpoint
  std::vector<std::string> keep;

  std::function<void(const std::string&)> on_note;
  std::function<void(std::uint64_t round, std::uint64_t last)> on_progress;  // about ten times a second

  // If set, it is shown the field `watch`: at the end, and every `every` rounds or else as often as progress.
  std::function<void(std::uint64_t round, const std::string& name, const Field&)> on_frame;
  std::string watch;  // empty: the last field that one round hands to the next
};

// A model in progress. It begins in round 0, and takes up its backend when first asked for a result.
class Run {
 public:
  explicit Run(const Model& model);
  // `options` may say how to run, and "rounds": the round to end in.
  static Run resume(const std::string& checkpoint, const Options& options = {});
  Run(Run&&) noexcept;
  Run& operator=(Run&&) noexcept;
  ~Run();

  // That many more rounds, or fewer if `until` holds. Gives the round reached.
  std::uint64_t advance(std::uint64_t rounds);

  // Goes on to the round that the model or its options name.
  Result complete(const Outputs& outputs = {});

  // Of the present round.
  Field field(const std::string& name);
  std::vector<double> record(const std::string& name);  // as Figure::values
  Result result();
  void save_checkpoint(const std::string& path);

 private:
  explicit Run(std::unique_ptr<class Course> course);
  std::unique_ptr<class Course> course_;
};

struct Speed {
  double ns_per_round = 0;         // the median over fresh allocations
  double ci_low = 0, ci_high = 0;  // its 95% interval
  std::string backend, device, flags;
};

// Verifies, then times, all in this process. `torus bench` also repeats over processes, and so its intervals
// are the ones to publish.
Speed benchmark(const Model& model);

}  // namespace torus
