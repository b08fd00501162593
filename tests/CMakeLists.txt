find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 is not installed, so the tests are left out; tests/run.sh installs it")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC torus_framework Catch2::Catch2)
# Test code is long and runs once: optimising it would cost more than it saves.
target_compile_options(test_support PUBLIC -O0)

# Each folder becomes one program and one CTest entry. Exit status 77 reports it as skipped.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support)
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200
    ENVIRONMENT "TORUS_CACHE=${PROJECT_BINARY_DIR}/test-cache")
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/settings.cmake OPTIONAL)
endforeach()
