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
diff -ru "$study/report/findings" "$work/findings"
diff -u "$study/report/macros.tex" "$work/macros.tex"
if ! command -v gnuplot >/dev/null; then
  echo "skipped: the tables agree, but the figures need gnuplot"
  exit "$skipped"
fi
diff -ru --exclude='*.pdf' --exclude='*.svg' --exclude='*.png' "$study/report/figures" "$work/figures"
for script in "$work"/figures/*.gp; do test -s "${script%.gp}.pdf"; done

if ! kpsewhich booktabs.sty >/dev/null 2>&1; then
  echo "skipped: the figures agree, but the chapter needs pdflatex with booktabs"
  exit "$skipped"
fi
trap - ERR
cd "$work"
pdflatex -halt-on-error -interaction=nonstopmode chapter.tex >/dev/null || { tail -30 chapter.log && exit 1; }
if grep -A3 Overfull chapter.log; then
  echo "Something in the chapter runs past the margin." >&2
  exit 1
fi
