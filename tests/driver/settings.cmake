add_library(fake_driver SHARED ${CMAKE_CURRENT_LIST_DIR}/fake_driver.cpp)
target_include_directories(fake_driver PRIVATE ${PROJECT_SOURCE_DIR}/framework)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fake-driver)
add_dependencies(test_driver fake_driver torus_cli)
