#!/usr/bin/env bash
# Uses a build as a stranger would: installed and moved, from its packages, and as a library.
#   check.sh BUILD_DIR
set -euo pipefail

build=$(realpath "${1:?usage: check.sh BUILD_DIR}")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {  # TEXT COMMAND...: the command succeeds and prints the text
  local output
  output=$("${@:2}")
  grep -qF -- "$1" <<<"$output" || { printf 'no "%s" from %s:\n%s\n' "$1" "${*:2}" "$output" >&2 && exit 1; }
}

check_program() {
  expect "torus " "$1" --version
  expect "238.7183697557328" "$1" run -e "A = B^2 + 1/C" --set B=15.38 --set C=0.459988
  expect "$digest" "$1" run thesis --rounds 10
}

completions() {  # the words typed so far, the last one perhaps in part
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _torus "$1" "${*: -1}" "${*: -2:1}" || true
  echo "${COMPREPLY[*]}"
}

digest=$("$build/torus" run "$root/models/thesis.torus" --rounds 10 --backend reference | grep '^digest')

echo "installed, then moved"
cmake --install "$build" --prefix "$work/first" >/dev/null
prefix="$work/moved prefix"
mv first "$prefix"
check_program "$prefix/bin/torus"

echo "bash completion"
# shellcheck source=framework/cli/completion.bash
source "$prefix/share/bash-completion/completions/torus"
expect verify completions "$prefix/bin/torus" ve
expect thesis completions "$prefix/bin/torus" run th
expect --checkpoint completions "$prefix/bin/torus" run thesis --ch
expect "shuffle shared" completions "$prefix/bin/torus" run thesis --backend sh

echo "the tarball"
cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages >/dev/null
tar -xf packages/torus-*.tar.gz
check_program "$work"/torus-*/bin/torus

skipped=
if command -v dpkg-shlibdeps >/dev/null && command -v file >/dev/null && [[ -z ${CONDA_PREFIX:-} ]]; then
  echo "the Debian package"
  cpack --config "$build/CPackConfig.cmake" -G DEB -B packages >/dev/null
  expect libpng dpkg-deb --field packages/torus_*.deb Depends
  dpkg-deb --extract packages/torus_*.deb unpacked
  check_program unpacked/usr/bin/torus
else
  echo "the Debian package: skipped, as it needs dpkg-dev, file and the system's own libraries"
  skipped=yes
fi

echo "the example with find_package"
"$root/tests/install/example.sh" "$prefix/share/torus/framework/example" -DCMAKE_PREFIX_PATH="$prefix"
[[ -z $skipped ]] || exit 77
