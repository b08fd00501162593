add_dependencies(test_cli torus_cli)

# A sanitized library cannot be linked into the plain example.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME install COMMAND ${PROJECT_SOURCE_DIR}/tests/install/check.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES ENVIRONMENT "TORUS_CACHE=${PROJECT_BINARY_DIR}/test-cache")
endif()
