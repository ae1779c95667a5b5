find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_package(Threads REQUIRED)
find_program(ORRERY_FFMPEG ffmpeg PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)

add_executable(orrery
  main.c command.c device.c terminal.c arrays.c pictures.c videos.c size.c info.c list.c
  run.c changes.c output_options.c outputs.c reading.c subject.c
  bench.c bench_canvas.c bench_fft.c bench_label.c bench_models.c bench_sweep.c bench_view.c versus.c golly.c peer.c primitives.c race.c trials.c
  align.c calc.c convert.c fill.c label.c mandelbrot.c plot.c
  deconvolve.c fft.c filter.c filtering.c video_pipe.c
  stack.c stack_cards.c stack_feed.c stack_files.c stack_intake.c stack_report.c stack_spill.c
  paint.c drawings.c exports.c
  errand.c folder.c spelling.c
  manual.c completions.c
  sort.c sort_array.c sort_rows.c sort_table.c)
orrery_configure(orrery)
set_target_properties(orrery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(orrery SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(orrery PRIVATE orrery::sim orrery::fits orrery::filter orrery::align orrery::stack orrery::draw
  orrery::graph orrery::ranking orrery::paint orrery::drawing_files Threads::Threads ${JANSSON_LIBRARY})

add_subdirectory(sweep)

# So that the program finds these with no environment activated.
foreach(path ORRERY_LAVAPIPE ORRERY_FFMPEG)
  if(${path})
    target_compile_definitions(orrery PRIVATE ${path}="${${path}}")
  endif()
endforeach()
