include(${PROJECT_SOURCE_DIR}/cmake/Fuzz.cmake)

foreach(name layout values)
  orrery_test(table_${name} SOURCES ${name}.c LIBRARIES orrery::io)
endforeach()
orrery_fuzzer(table RUNS 30000 LIBRARIES orrery::io)
