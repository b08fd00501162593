// Lets the host start a kernel that the host compiler built just as the driver starts one on a GPU: with the
// address of each argument.

// Lists a text's kernels, in the order of its entries.
#define TORUS_ENTRIES extern "C" __attribute__((visibility("default"))) void (*const torus_entries[])(void**)

namespace torus::kernel {

template <class... Parameters>
void call_with(void (*kernel)(Parameters...), void** addresses) {
  // Only between braces are arguments sure to be worked out from left to right.
  struct Call {
    Call(void (*function)(Parameters...), Parameters... arguments) { function(arguments...); }
  } call{kernel, *static_cast<Parameters*>(*addresses++)...};
}

template <auto Kernel>
void entry_of(void** addresses) {
  call_with(Kernel, addresses);
}

}  // namespace torus::kernel
