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
grep -q 'On each plate, for 8x8, there are too few repeats' "$work/report/findings/small.tex"
grep -q 'stored with the measurements' "$work/report/chapter.tex"
diff -I __launch_bounds__ <("$torus" emit heat --style plain --backend shared) "$work/report/listings/plain-shared.cu"

# New words need no new measurements, and leave the stored ones as they are.
sed 's/On each plate/Restyled/' "$(dirname "$0")/small.toml" | tee "$work/other.toml" >"$work/small.toml"
"$torus" report "$work" --restyle "$work/small.toml"
grep -q Restyled "$work/report/index.html"
[[ $(grep -c Restyled "$work/small/manifest.json") == 0 ]]
[[ $("$torus" report "$work" --restyle "$work/other.toml" 2>&1) == *'must have the name of one: small'* ]]
