# CUDA is absent on purpose: the driver and NVRTC are loaded when the program runs.

# A conda environment's compiler cannot use the system's headers, so the environment is searched first.
if(DEFINED ENV{CONDA_PREFIX})
  set(conda $ENV{CONDA_PREFIX})
  cmake_path(IS_PREFIX conda ${CMAKE_CXX_COMPILER} compiler_from_conda)
  if(compiler_from_conda)
    list(APPEND CMAKE_PREFIX_PATH ${conda})
  endif()
endif()

# Boost, giflib and minizip are linked statically where possible, so that a build also runs on a GPU machine
# without them.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG QUIET COMPONENTS program_options context)
if(NOT TARGET Boost::context)
  set(Boost_USE_STATIC_LIBS OFF)  # conda-forge has only the shared ones
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options context)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_library(GIF_LIBRARY NAMES libgif.a gif REQUIRED)
find_path(GIF_INCLUDE_DIR gif_lib.h REQUIRED)
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED)  # for its text decoder
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_library(torus_dependencies INTERFACE)
target_include_directories(torus_dependencies INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(torus_dependencies SYSTEM INTERFACE
  ${GIF_INCLUDE_DIR} ${MINIZIP_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR} ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(torus_dependencies INTERFACE
  Boost::context fmt::fmt nlohmann_json::nlohmann_json PNG::PNG OpenMP::OpenMP_CXX Threads::Threads
  ${GIF_LIBRARY} ${MINIZIP_LIBRARY} ZLIB::ZLIB ${CMAKE_DL_LIBS})
