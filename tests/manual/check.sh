#!/usr/bin/env bash
# Runs the README's commands as a reader would paste them, in an empty folder. Its first block is left out,
# since that one installs and builds.
#   tests/manual/check.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
readme=$(realpath "$(dirname "$0")/../../README.md")

for tool in gnuplot pdflatex; do
  command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
done

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
ln -s "$build" build
awk '/^```/ { inside = !inside; blocks += inside; next } inside && blocks > 1' "$readme" >commands.sh
bash -e commands.sh </dev/null

for made in a.png b.png average.csv results/mine/report/figures/mine.pdf results/mine/report/chapter.pdf; do
  [[ -s $made ]] || { echo "the README's commands did not make $made" >&2 && exit 1; }
done
