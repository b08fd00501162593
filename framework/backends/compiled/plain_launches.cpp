#include "backends/compiled/plain_launches.hpp"

namespace torus {

PlainLaunches::PlainLaunches(FieldMemory& memory, plain::Source source)
    : source_(std::move(source)), memory_(memory) {
  for (const plain::Parameter& each : source_.parameters)
    scratch_.push_back(memory.allocate(each.bytes * (each.has_sides ? 2 : 1)));
}

void PlainLaunches::run(Kernel& kernel, kernel::Arguments args) const {
  using Role = plain::Parameter::Role;
  const auto array_for = [&](int number) -> const void* {
    const plain::Parameter& parameter = source_.parameters[number];
    const auto field_in = [&](const void* buffer) { return memory_.view(buffer)[parameter.index].address; };
    switch (parameter.role) {
      case Role::state: return field_in(args.in);
      case Role::constant: return field_in(args.fixed);
      case Role::saved: return field_in(args.saves);
      case Role::records: return args.figures;
      case Role::bins: return args.bins;
      case Role::surveys: return args.surveys;
      case Role::stopped_in: return args.stopped_in;
      case Role::failed: return &args.status->nonfinite;
      default: return scratch_[number].get();
    }
  };
  for (std::size_t entry = 0; entry < source_.launches.size(); ++entry) {
    const std::vector<int>& numbers = source_.launches[entry].parameters;
    std::vector<const void*> arrays(numbers.size());
    std::vector<void*> addresses(numbers.size());
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      switch (source_.parameters[numbers[k]].role) {
        case Role::seed: addresses[k] = &args.seed; break;
        case Role::round: addresses[k] = &args.round; break;
        case Role::rounds: addresses[k] = &args.rounds; break;
        default: addresses[k] = &(arrays[k] = array_for(numbers[k]));
      }
    }
    kernel.launch(static_cast<int>(entry), addresses.data());
  }
}

}  // namespace torus
