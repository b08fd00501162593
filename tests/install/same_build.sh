# shellcheck shell=bash
# For the scripts that build the last commit anew, set up as an earlier build was, so that ccache has all its objects.

cached_setting() {  # BUILD_DIR NAME
  sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt"
}

compiler_settings() {  # BUILD_DIR: prints a line NAME=VALUE for each
  local name
  for name in CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS_{DEBUG,RELEASE} CMAKE_CXX_COMPILER{,_LAUNCHER} TORUS_WARNINGS_AS_ERRORS; do
    echo "$name=$(cached_setting "$1" "$name")"
  done
}
