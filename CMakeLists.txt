cmake_minimum_required(VERSION 3.22)
project(torus VERSION 0.1.0 LANGUAGES CXX)

option(TORUS_BUILD_TESTS "Build the tests, if Catch2 is installed" ${PROJECT_IS_TOP_LEVEL})
option(TORUS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  # The rounds run in generated code, so -O3 would only lengthen the build.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of a release build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would change the last bit of results from one machine to the next.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(TORUS_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

add_subdirectory(framework)
if(TORUS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
