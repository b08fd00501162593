torus_add_test(study ${CMAKE_CURRENT_LIST_DIR}/small.sh $<TARGET_FILE:torus_cli>)
torus_add_test(thesis-data ${CMAKE_CURRENT_LIST_DIR}/redraw.sh $<TARGET_FILE:torus_cli> thesis-data)
