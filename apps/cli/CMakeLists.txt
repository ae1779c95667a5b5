find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_program(ORRERY_FFMPEG ffmpeg PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)

add_executable(orrery arrays.c convert.c sort_array.c bench.c command.c device.c golly.c info.c list.c main.c outputs.c race.c run.c
               peer.c primitives.c subject.c trials.c terminal.c)
target_sources(orrery PRIVATE calc.c mandelbrot.c size.c)
target_sources(orrery PRIVATE ranking.c sort.c sort_chart.c sort_rows.c sort_table.c)
orrery_library(mandelbrot mandelbrot.wgsl)
target_link_libraries(orrery PRIVATE orrery::compute orrery::mandelbrot)
orrery_configure(orrery)
set_target_properties(orrery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(orrery SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(orrery PRIVATE orrery::sim orrery::files ${JANSSON_LIBRARY})

# So that the program finds these with no environment activated.
foreach(path ORRERY_LAVAPIPE ORRERY_FFMPEG)
  if(${path})
    target_compile_definitions(orrery PRIVATE ${path}="${${path}}")
  endif()
endforeach()
