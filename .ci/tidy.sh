#!/usr/bin/env bash
# Runs clang-tidy on the host's code and the tests.
#   tidy.sh JOBS
# It spends most of its time in the libraries' headers, again for each unit, so the folders are joined into a few.
set -euo pipefail
cmake -S framework/presets --preset lint --log-level=WARNING >/dev/null
units=$PWD/build-lint/joined
rm -rf "$units" && mkdir "$units"
ln -s "$PWD/framework/api" "$units/torus"  # as the example names it

sources_in() { git ls-files --cached --others --exclude-standard "${@/%/*.cpp}"; }
including() { sed "s|.*|#include \"$PWD/&\"|"; }

# The names in one unit's anonymous namespaces must differ, so the layers are cut at fixed places.
read -ra layers < <(.ci/layers.sh --list)
unit=${layers[0]}
for folder in "${layers[@]}"; do
  case $folder in backends | measure) unit=$folder ;; esac
  [[ $folder == python ]] || sources_in "framework/$folder/" | including >>"$units/$unit.cpp"
done

# Each folder of tests is a program with names of its own, so it gets a namespace. Its headers come before that.
tests=$(git ls-files --cached --others --exclude-standard 'tests/*_test.cpp')
{
  for file in $tests; do
    grep '^#include' "$file" | sed -E "s|\"([^/]*)\"|\"$PWD/${file%/*}/\1\"|"
  done
  for file in $tests; do
    folder=${file%/*}
    printf 'namespace torus::test::of_%s {\n#line 1 "%s"\n' "${folder#*/}" "$file"
    sed -E 's/^#include.*//; s/^namespace torus.*/extern "C++" {/' "$file"
    echo '}'
  done
} >"$units/tests.cpp"
sources_in framework/python/ | including >"$units/python.cpp"
# main.cpp is Catch2's runner, and three lines.
sources_in tests/ framework/example/ | grep -E '/support/|/example/|_fuzzer.cpp' | grep -v main.cpp | including >"$units/support.cpp"

# The Python module's flags name every library.
flags=$(sed -n 's/^CXX_\(DEFINES\|INCLUDES\|FLAGS\) = //p' build-lint/framework/CMakeFiles/torus_python.dir/flags.make)
{
  find "$units" -name '*.cpp' -printf '%s %p\n' | sort -rn | cut -d ' ' -f 2
  sources_in tests/ | grep -v '_test.cpp\|_fuzzer.cpp\|support/'
} | xargs -P "$1" -I FILE bash -c "clang-tidy --quiet FILE -- ${flags//$'\n'/ } -Itests -I${units@Q} -fno-caret-diagnostics -Wreserved-identifier"
