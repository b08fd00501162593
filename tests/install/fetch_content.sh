#!/usr/bin/env bash
# Builds the library's example with FetchContent, from a clone of the last commit. The library is laid out and
# set up as in BUILD_DIR, so that ccache has all its objects if it made that one.
#   fetch_content.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/install/same_build.sh
source "$root/tests/install/same_build.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mapfile -t settings < <(compiler_settings "$build")
git clone --quiet "$root" "$work/torus"
CCACHE_BASEDIR=$work "$root/tests/install/example.sh" "$root/framework/example" "${settings[@]/#/-D}" \
  -DTORUS_REPOSITORY="$root" -DFETCHCONTENT_SOURCE_DIR_TORUS="$work/torus" -DFETCHCONTENT_BASE_DIR="$work/torus"
