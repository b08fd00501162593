#!/usr/bin/env bash
# Installs the last commit with pip from a folder, a wheel and a git URL, each into a fresh environment.
# Its builds are laid out and set up as BUILD_DIR is, so that ccache has all their objects if it made that one.
#   pip.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/install/same_build.sh
source "$root/tests/install/same_build.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

python=$(cached_setting "$build" Python_EXECUTABLE)

# Debian 12 has no scikit-build-core. It is plain Python, so conda-forge's serves any interpreter.
tools=
if ! "$python" -c 'import scikit_build_core' 2>/dev/null; then
  version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
  micromamba create --quiet --yes --prefix "$work/tools" -c conda-forge "python=$version" scikit-build-core >/dev/null
  tools=$work/tools/lib/python$version/site-packages
fi

SKBUILD_CMAKE_DEFINE="TORUS_BUILD_TESTS=OFF;$(compiler_settings "$build" | paste -sd ';')"
CMAKE_GENERATOR=$(cached_setting "$build" CMAKE_GENERATOR)
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export SKBUILD_CMAKE_DEFINE CMAKE_GENERATOR CMAKE_BUILD_PARALLEL_LEVEL SKBUILD_BUILD_DIR=../../build
export CCACHE_BASEDIR=$work TMPDIR=$work PIP_ROOT_USER_ACTION=ignore
unset PYTHONPATH

pip_in() {  # ENVIRONMENT COMMAND ARGUMENT...
  [[ -d $1 ]] || "$python" -m venv --system-site-packages --without-pip "$1"  # for NumPy and pip
  PYTHONPATH=$tools "$1/bin/python" -m pip "$2" --quiet --no-index --no-build-isolation --no-deps "${@:3}"
}

digest=$("$build/torus" run thesis --rounds 3 --backend reference | sed -n 's/^digest *//p')
check() {  # ENVIRONMENT
  "$1/bin/torus" run thesis --rounds 3 --backend reference | grep -F "$digest"
  "$1/bin/python" - "$digest" <<'END'
import pathlib, sys, torus
package = pathlib.Path(torus.__file__).parent
assert package.is_relative_to(sys.prefix) and (package / "py.typed").exists() and (package / "_torus.pyi").exists()
run = torus.Run(torus.load_model("thesis", backend="reference"))
run.advance(3)
assert run.result()["digest"] == sys.argv[1]
assert torus.bench(torus.load_model("heat", size="8x8"), backend="reference", repeats=1, quiet=True)[0]["status"] == "ok"
END
}

git clone --quiet "$root" clone
pip_in folder install ./clone/framework/python
pip_in folder wheel --wheel-dir wheels ./clone/framework/python
pip_in wheel install wheels/torus-*.whl
pip_in url install "git+file://$work/clone#subdirectory=framework/python"
rm -rf clone
for environment in folder wheel url; do
  echo "installed from a $environment"
  check "$work/$environment"
done
