orrery_test(display_camera SOURCES camera.c LIBRARIES orrery::draw $<$<BOOL:${UNIX}>:m>)

add_library(test_viewing STATIC viewing.c)
orrery_configure(test_viewing)
target_link_libraries(test_viewing PUBLIC test_reference)
target_include_directories(test_viewing PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(name cells histories models)
  orrery_gpu_test(display_${name} SOURCES ${name}.c LIBRARIES test_viewing)
endforeach()
