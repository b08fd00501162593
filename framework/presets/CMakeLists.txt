# CMake looks for presets only beside the file that it starts from. This one starts the project from here:
#   cmake -S framework/presets --preset sanitizers && cmake --build build-sanitizers
cmake_minimum_required(VERSION 3.22)
project(torus LANGUAGES NONE)
include(../../CMakeLists.txt)
