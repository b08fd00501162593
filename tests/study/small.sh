#!/usr/bin/env bash
# From an experiment's file to its report, on the CPU.
#   small.sh TORUS
set -euo pipefail
torus=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$torus" study "$(dirname "$0")/small.toml" --quick -o "$work"
"$torus" report "$work"
[[ $(grep -c ',ok,' "$work/small/summary.csv") == 4 ]]
grep -q reference "$work/report/tables/small.tex"
grep -E 'TorusSpeedup\}\{[0-9]' "$work/report/macros.tex"
