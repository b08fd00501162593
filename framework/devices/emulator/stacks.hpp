// Stacks for many fibers in one mapping, since the system allows a process only some 65,000 mappings.
#pragma once

#include <boost/context/stack_context.hpp>
#include <cstdint>

namespace torus {

// The mapping is kept for the thread's next FiberStacks, so only one may exist on a thread at a time.
class FiberStacks {
 public:
  // One stack, in the form of a Boost.Context allocator.
  struct Stack {
    boost::context::stack_context context;

    boost::context::stack_context allocate() const { return context; }
    void deallocate(boost::context::stack_context& /*stack*/) const {}
  };

  FiberStacks(std::int64_t count, std::int64_t bytes_each);
  Stack at(std::int64_t number) const;

 private:
  char* start_;
  std::int64_t bytes_each_;
};

}  // namespace torus
