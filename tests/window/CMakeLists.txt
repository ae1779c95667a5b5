orrery_gpu_test(frames SOURCES test_frames.c LIBRARIES orrery::overlay)
target_include_directories(test_frames PRIVATE ${PROJECT_SOURCE_DIR}/apps)

# Those labelled `window` drive a real one, under Xvfb. make test leaves them to make test-window.
set(driven simulations files spectra desktop)
get_target_property(has_window orrery ORRERY_HAS_WINDOW)
if(NOT has_window OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
find_program(FFMPEG ffmpeg REQUIRED)
foreach(topic refusals ${driven})
  add_test(NAME window_${topic} COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(window_${topic} PROPERTIES
    ENVIRONMENT "ORRERY=$<TARGET_FILE:orrery>;FFMPEG=${FFMPEG};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
  orrery_suppress_driver_leaks(window_${topic})
endforeach()
list(TRANSFORM driven PREPEND window_)
set_tests_properties(${driven} PROPERTIES LABELS window SKIP_REGULAR_EXPRESSION "was not found on PATH")
