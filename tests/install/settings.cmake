# A sanitized library cannot be linked into the plain example.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  torus_add_test(install ${CMAKE_CURRENT_LIST_DIR}/check.sh ${PROJECT_BINARY_DIR})
endif()
