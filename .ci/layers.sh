#!/usr/bin/env bash
# Fails if a folder of framework/ includes a file from one that it may not use. With --list, it prints them in order.
set -euo pipefail
cd "$(dirname "$0")/../framework"

order=(core numerics kernels language plan domain engine devices layout codegen backends formats runs measure report api python cli)
if [[ ${1:-} == --list ]]; then echo "${order[*]}" && exit; fi
status=0

check() {  # FOLDER ALLOWED...
  local allowed
  allowed=$(IFS='|' && echo "$*")
  if grep -rnE '^\s*#\s*include\s*"' "$1" | grep -vE "include\s*\"($allowed)/[^.\"]*\.[a-z]+\""; then
    echo "$1 may include only from: $*" >&2
    status=1
  fi
}

for folder in */; do
  if [[ " ${order[*]} cmake example presets " != *" ${folder%/} "* ]]; then
    echo "framework/$folder has no place in the order in .ci/layers.sh" >&2
    status=1
  fi
done
for index in "${!order[@]}"; do
  # Kernels are compiled when the program runs, where only the numerics are at hand.
  if [[ ${order[index]} == kernels ]]; then
    check kernels numerics
  else
    check "${order[index]}" "${order[@]:0:index}"
  fi
done
exit "$status"
