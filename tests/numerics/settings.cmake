find_library(MPFR_LIBRARY mpfr)
if(MPFR_LIBRARY)
  target_link_libraries(test_numerics PRIVATE ${MPFR_LIBRARY})
else()
  # The program itself does not need MPFR, so its absence fails this test and not the build.
  message(STATUS "MPFR is not installed, so the numerics test cannot run; tests/run.sh installs it")
  set_target_properties(test_numerics PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
