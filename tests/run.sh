#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test.
#   tests/run.sh [CMAKE_OPTION...]
set -euo pipefail
# shellcheck source=framework/cmake/setup.sh
source "$(dirname "$(realpath "$0")")/../framework/cmake/setup.sh"

require "${build_needs[@]}" "${test_needs[@]}"
try_to_install "${test_wishes[@]}" || echo "The tests that use them will be reported as skipped." >&2
build all -DTORUS_BUILD_TESTS=ON "$@"
run_tests "$root/build"
