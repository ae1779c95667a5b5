set(topics align calc checkpoints commands convert docs epidemic fits fft fill filter golly label mistakes model_checkpoints model_files
           models notebook paint patterns pictures plot plot_thoroughly stack sort_arrays sort_tables)
# Signals, terminals and resource limits.
if(UNIX)
  list(APPEND topics stopping)
endif()
find_program(FFMPEG ffmpeg REQUIRED)

set(slow_topics sweep_options)
if(UNIX)
  list(APPEND slow_topics kills sweep_kills sweep_mpi)
endif()
list(APPEND topics sweep ${slow_topics})

foreach(topic IN LISTS topics)
  add_test(NAME cli_${topic} COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${topic} PROPERTIES ENVIRONMENT "ORRERY=$<TARGET_FILE:orrery>;FFMPEG=${FFMPEG}")
  # These are long, and should not be left for last.
  set_tests_properties(cli_${topic} PROPERTIES COST 10)
  orrery_suppress_driver_leaks(cli_${topic})
endforeach()
set_tests_properties(cli_golly PROPERTIES SKIP_REGULAR_EXPRESSION "bgolly was not found")
set_property(TEST cli_docs APPEND PROPERTY ENVIRONMENT ANY_MODEL=$<TARGET_FILE:any_model>)
orrery_offer_lavapipe(cli_docs)

list(TRANSFORM slow_topics PREPEND cli_)
set_tests_properties(${slow_topics} PROPERTIES LABELS slow)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(small_disk MODULE small_disk.c)
  orrery_configure(small_disk)
  set_property(TEST cli_kills cli_sweep_kills APPEND PROPERTY ENVIRONMENT SMALL_DISK=$<TARGET_FILE:small_disk>)
endif()
if(TARGET orrery_mpi AND MPIEXEC_EXECUTABLE)
  set_property(TEST cli_sweep_mpi APPEND PROPERTY ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE}
               $<$<BOOL:${ORRERY_LAVAPIPE}>:LAVAPIPE=${ORRERY_LAVAPIPE}>)
endif()
set_tests_properties(cli_notebook cli_plot_thoroughly PROPERTIES LABELS slow)
