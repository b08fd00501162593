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
# Catch2 v2 compiles its runner only where its header is first included.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Exit status 77 reports a test as skipped. The leak checker of GCC 12 can crash on the thread-local memory of a
# loaded kernel, unless it is told to leave that alone.
function(torus_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800
    ENVIRONMENT "TORUS_CACHE=${PROJECT_BINARY_DIR}/test-cache;OMP_WAIT_POLICY=passive;ASAN_OPTIONS=intercept_tls_get_addr=0")
endfunction()

# These spend their time in compilers and generated code, which the sanitizers do not see. They take longest, so start first.
set(kernel_tests backends cli devices driver gpu models nvrtc ranks)
add_custom_target(host_tests DEPENDS torus_cli)
add_custom_target(all_but_host_tests DEPENDS torus_cli)
if(TARGET torus_python)
  add_dependencies(all_but_host_tests torus_python)
endif()

# Each folder with *_test.cpp files becomes one program and one CTest entry.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    torus_add_test(${folder} test_${folder})
    if(folder IN_LIST kernel_tests)
      set_tests_properties(${folder} PROPERTIES LABELS kernels COST 1000)
      add_dependencies(all_but_host_tests test_${folder})
    else()
      set_tests_properties(${folder} PROPERTIES LABELS host)
      add_dependencies(host_tests test_${folder})
    endif()
  endif()
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/settings.cmake OPTIONAL)
endforeach()
