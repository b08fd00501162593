#!/usr/bin/env bash
# Installs what is missing (but never CUDA), builds, and compares the three GPU backends on the thesis model.
#   experiments/run.sh [CMAKE_OPTION...]
# With TORUS_PROGRAM=/path/to/torus it uses that program, and installs and builds nothing.
set -euo pipefail
# shellcheck source=framework/cmake/setup.sh
source "$(dirname "$(realpath "$0")")/../framework/cmake/setup.sh"

program=${TORUS_PROGRAM:+$(realpath "$TORUS_PROGRAM")}

torus() {
  printf '\n$ %s %s\n' "$program" "$*"
  "$program" "$@"
}

compare_on_gpu() {
  local number=1
  while [[ -e results/thesis-$number ]]; do ((++number)); done
  torus bench thesis -o "results/thesis-$number"
}

show_without_gpu() {
  torus run thesis --backend cpu --rounds 1000
  torus verify thesis --backend shuffle,shared,global --emulate --rounds 20
  cat <<'TEXT'

No GPU could be used, so the model ran on the CPU, and the three GPU kernels were proved by emulation: their own
source gave the bits of the reference interpreter. Emulation says nothing about speed.

A GPU would add the comparison itself: the time of a round for shuffle, shared and global, with intervals, split
into compute, waiting, transport and summary. That needs an NVIDIA GPU, its driver, and CUDA Toolkit 12.0 or
later. This script installs neither; the list of devices above says which is missing. No rebuild is needed.
Measurements from a real GPU are in thesis-data/.
TEXT
}

if [[ -z $program ]]; then
  require "${build_needs[@]}"
  build torus_cli "$@"
  program=build/torus
fi
cd "$root"
torus devices
if [[ $("$program" devices --json) == *'"can_use_gpu": true'* ]]; then compare_on_gpu; else show_without_gpu; fi
