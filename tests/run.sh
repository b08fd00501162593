#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test.
#   tests/run.sh [--no-host] [CMAKE_OPTION...]     --no-host leaves out those that CI runs under the sanitizers
set -euo pipefail
# shellcheck source=framework/cmake/setup.sh
source "$(dirname "$(realpath "$0")")/../framework/cmake/setup.sh"

require "${build_needs[@]}" "${test_needs[@]}"
try_to_install "${test_wishes[@]}" || echo "The tests that use them will be reported as skipped." >&2
target=all which=()
if [[ ${1:-} == --no-host ]]; then target=all_but_host_tests which=(--label-exclude host) && shift; fi
build "$target" -DTORUS_BUILD_TESTS=ON "$@"
run_tests "$root/build" "${which[@]}"
