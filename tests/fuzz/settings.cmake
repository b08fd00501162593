file(GLOB harnesses CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_fuzzer.cpp)
target_sources(test_fuzz PRIVATE ${harnesses})
