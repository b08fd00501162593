#!/usr/bin/env bash
# The stored report must be what the stored measurements give. Pictures differ from one gnuplot to the next, so
# their data is compared in their place.
#   redraw.sh TORUS STUDY_DIR
set -euo pipefail
torus=$1 study=$2
skipped=77

if [[ -z $(find "$study" -name manifest.json 2>/dev/null) ]]; then
  echo "skipped: $study holds no measurements"
  exit "$skipped"
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$torus" report "$study" -o "$work"

advice() { echo "The stored report is out of date; \`torus report $study\` renews it." >&2; }
trap advice ERR
diff -ru "$study/report/tables" "$work/tables"
diff -u "$study/report/macros.tex" "$work/macros.tex"
if ! command -v gnuplot >/dev/null; then
  echo "skipped: the tables agree, but the figures need gnuplot"
  exit "$skipped"
fi
diff -ru --exclude='*.pdf' --exclude='*.svg' --exclude='*.png' "$study/report/figures" "$work/figures"
for script in "$work"/figures/*.gp; do test -s "${script%.gp}.pdf"; done
