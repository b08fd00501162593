#!/usr/bin/env bash
# Builds the library's example as a project of its own, and checks its answer.
#   example.sh EXAMPLE_DIR [CMAKE_OPTION...]
set -euo pipefail
# shellcheck source=framework/cmake/setup.sh
source "$(dirname "$(realpath "$0")")/../../framework/cmake/setup.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake -B "$work" -S "$@" >/dev/null
cmake --build "$work" --target example --parallel "$(job_count)" >/dev/null
"$work/example" | tee "$work/answer.txt"
grep -qF "the hot node holds 1280 of 4096" "$work/answer.txt"
