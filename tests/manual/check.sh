#!/usr/bin/env bash
# Runs the `sh` blocks of the READMEs as a reader would paste them, with the installed program and no GPU.
# Those of models/ need an example as a file, so tests/models runs them.
#   check.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")

if ! { command -v gnuplot && command -v pdflatex && kpsewhich booktabs.sty; } >/dev/null; then
  echo "skipped: this needs gnuplot, and pdflatex with booktabs"
  exit 77
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$build" --prefix "$work/prefix" >/dev/null
export PATH=$work/prefix/bin:$PATH CUDA_VISIBLE_DEVICES=

blocks() {  # LANGUAGE README
  awk -v wanted="\`\`\`$1" '/^```/ { fence = fence ? "" : $0; next } fence == wanted' "$root/$2"
}

script_line() {  # LINE: prints it, or a command that says why it is left out
  local rule
  while read -r rule; do
    # shellcheck disable=SC2053  # it is a pattern
    if [[ $rule != '#'* && $1 == ${rule%% # *} ]]; then
      printf 'echo %q\n' "left out: ${1%% #*} (${rule#* # })"
      return
    fi
  done <"$root/tests/manual/left_out.txt"
  printf '%s\n' "$1"
}

follow() {  # README
  echo "== $1"
  if blocks "" "$1" | grep -E '^(build/)?torus '; then
    echo "$1 has those commands in a block that is not marked sh" >&2
    exit 1
  fi
  blocks sh "$1" | while IFS= read -r line; do script_line "$line"; done >"$work/commands.sh"
  bash -e "$work/commands.sh" </dev/null
}

require_files() {
  local file
  for file in "$@"; do
    [[ -s $file ]] || { echo "the commands did not make $file" >&2 && exit 1; }
  done
}

# The walk-through must need nothing of the checkout.
mkdir "$work/empty" && cd "$work/empty"
follow README.md
require_files a.png b.png average.csv results/mine/report/index.html mine.pdf
grep -q 'TorusCpuRound}{[0-9]' results/mine/report/macros.tex

# The others start from the top folder. What they could write to is a copy.
mkdir -p "$work/checkout/build/tests" && cd "$work/checkout"
cp -r "$root"/{experiments,framework,models,tests,thesis-data} .
cp "$build/CTestTestfile.cmake" build
ln -s "$build/torus" build
ln -s "$build"/tests/{test_*,CTestTestfile.cmake} build/tests
for folder in experiments framework tests thesis-data; do follow "$folder/README.md"; done
require_files results/first/summary.csv results/mine/report/figures/01-headline.pdf

blocks toml experiments/README.md >example.toml
torus study example.toml --dry-run
