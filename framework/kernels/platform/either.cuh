// The platform of a file that is read alone.
#pragma once

#ifdef __CUDACC__
#define TORUS_CLUSTER
#include "kernels/platform/cuda.cuh"
#else
#include "kernels/platform/emulated.cuh"
#endif
