cmake_minimum_required(VERSION 3.22)
project(torus_example LANGUAGES CXX)

set(TORUS_REPOSITORY "" CACHE STRING "A git URL or path to build torus from, in place of an installed one")
set(TORUS_REVISION main CACHE STRING "The branch, tag or commit to take from there")

if(TORUS_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(torus GIT_REPOSITORY ${TORUS_REPOSITORY} GIT_TAG ${TORUS_REVISION})
  FetchContent_MakeAvailable(torus)
else()
  find_package(torus 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE torus::torus)
