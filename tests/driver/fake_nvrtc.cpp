// Stands in for an NVRTC that knows sm_75 and sm_86, with the fault that $FAULT names. Its code is a label.
#include <string_view>

#include "devices/cuda/api.hpp"
#include "fault.hpp"

using namespace torus::cuda;

namespace {

constexpr std::string_view missing_header =
    "cooperative_groups.h(1): catastrophic error: cannot open source file \"nv/target\"\nmore";

nvrtcResult give_size(std::string_view text, std::size_t* size) {
  *size = text.size() + 1;
  return NVRTC_SUCCESS;
}

nvrtcResult give(std::string_view text, char* to) {
  to[text.copy(to, text.size())] = '\0';
  return NVRTC_SUCCESS;
}

}  // namespace

#define HANDS_OUT(what, text)                                                    \
  extern "C" nvrtcResult nvrtcGet##what##Size(nvrtcProgram, std::size_t* size) { \
    return give_size(text, size);                                                \
  }                                                                              \
  extern "C" nvrtcResult nvrtcGet##what(nvrtcProgram, char* to) { return give(text, to); }

HANDS_OUT(ProgramLog, missing_header)
HANDS_OUT(PTX, ".target of the fake")
HANDS_OUT(CUBIN, "machine code of the fake")

extern "C" nvrtcResult nvrtcVersion(int* major, int* minor) {
  *major = has_fault("old_toolkit") ? 11 : has_fault("future_toolkit") ? 100 : 13;
  *minor = 0;
  return NVRTC_SUCCESS;
}

extern "C" nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  *count = 2;
  return NVRTC_SUCCESS;
}

extern "C" nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  architectures[0] = 75;
  architectures[1] = 86;
  return NVRTC_SUCCESS;
}

extern "C" nvrtcResult nvrtcCreateProgram() { return NVRTC_SUCCESS; }
extern "C" nvrtcResult nvrtcDestroyProgram() { return NVRTC_SUCCESS; }
extern "C" nvrtcResult nvrtcCompileProgram() {
  return has_fault("lacks_headers") ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}
