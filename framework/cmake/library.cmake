# torus::torus, for projects that take this one in with FetchContent or add_subdirectory. They see the same
# few headers as those that use the installed package.
set(TORUS_PUBLIC_INCLUDE_DIR ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(header api/torus.hpp runs/results.hpp core/error.hpp core/field.hpp core/vec.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  # Under torus/, so that a user's own core/ folder cannot be mistaken for ours.
  string(REGEX REPLACE "#include \"(core|runs)/" "#include \"torus/" text "${text}")
  cmake_path(GET header FILENAME name)
  file(CONFIGURE OUTPUT ${TORUS_PUBLIC_INCLUDE_DIR}/torus/${name} CONTENT "@text@" @ONLY)
endforeach()

add_library(torus_library INTERFACE)
target_include_directories(torus_library INTERFACE ${TORUS_PUBLIC_INCLUDE_DIR})
target_compile_features(torus_library INTERFACE cxx_std_20)
target_link_libraries(torus_library INTERFACE $<LINK_ONLY:torus_framework>)
add_library(torus::torus ALIAS torus_library)
