#!/usr/bin/env bash
# Measures --ranks on this machine: each rank's memory, the bits of ranks that share a GPU, and the experiment
# `ranks`, which sets them beside as many threads.
#   experiments/ranks.sh [FOLDER [OPTION...]]     results/ranks by default; the options go to `torus study`
# With TORUS_PROGRAM=/path/to/torus it uses that program, and installs and builds nothing.
set -uo pipefail
# shellcheck source=framework/cmake/setup.sh
source "$(dirname "$(realpath "$0")")/../framework/cmake/setup.sh"
program=${TORUS_PROGRAM:+$(realpath "$TORUS_PROGRAM")}
folder=$(realpath -m "${1:-$root/results/ranks}")

# Threads are not bound to cores either. Containers often forbid the single copy between processes.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_btl_vader_single_copy_mechanism=none
unset OMP_NUM_THREADS

on_ranks() {  # LOG COUNT COMMAND...
  local scratch
  scratch=$(mktemp -d)  # two mpiruns that start at once must not share one
  OMPI_MCA_mpi_yield_when_idle=1 TMPDIR=$scratch mpirun -n "${@:2}" >"$folder/$1.log" 2>&1 </dev/null ||
    echo "FAILED: ${*:3}" >>"$folder/$1.log"
  rm -rf "$scratch"
}

# A wrapper that prints its command's most resident memory.
# shellcheck disable=SC2016  # for the inner shell
with_peak=(bash -c '"$@" & pid=$! peak=0
  while seen=$(grep -s VmHWM "/proc/$pid/status"); do peak=$seen; sleep 0.1; done
  wait "$pid" && echo "$peak"' peak)

measure_memory() {
  for count in 1 2 4 8 16; do
    on_ranks "memory-$count" "$count" "${with_peak[@]}" "$program" run yardstick --size 4096x4096 --rounds 100 \
      --backend cpu --ranks auto
    awk -v count="$count" '/^VmHWM/ && $2 > most { most = $2 } /^digest/ { digest = $2 }
      END { printf "%2d ranks: at most %.0f MiB each, digest %s\n", count, most / 1024, digest }' "$folder/memory-$count.log"
  done
}

check_gpu_bits() {
  local verify=("$program" verify --size 301x211)  # odd, so that the parts are uneven
  local rings='start A = uniform(); u8 L; start L = id; L = L[1,1] + x; A = frac(sum_x(A) + A[0,-2] + max_y(L)/7)'
  on_ranks gpu-2 2 "${verify[@]}" thesis --rounds 20 --backend shuffle --ranks auto &
  on_ranks gpu-4 4 "${verify[@]}" thesis --rounds 20 --backend global --ranks 2x2 &
  on_ranks gpu-halo 4 "${verify[@]}" yardstick --rounds 21 --backend shared --ranks 2x2 --halo 4 &
  on_ranks gpu-rings 4 "${verify[@]}" -e "$rings" --rounds 5 --backend shared --ranks 2x2 &
  wait
  grep -hE '^(ok|skipped)' "$folder"/gpu-*.log
}

if [[ -z $program ]]; then
  require "${build_needs[@]}" "${mpi_needs[@]}"
  build torus_cli || exit
  program=$root/build/torus
fi
mkdir -p "$folder" || exit

measure_memory
check_gpu_bits
mpirun -n 16 "$program" study ranks -o "$folder" "${@:2}" && ! grep FAILED "$folder"/*.log
