include(${PROJECT_SOURCE_DIR}/cmake/Fuzz.cmake)

orrery_test(sweep_design SOURCES design.c LIBRARIES orrery::sim)
orrery_gpu_test(sweep_ranges SOURCES ranges.c oracle.c LIBRARIES orrery::sim)
orrery_gpu_test(sweep_subjects SOURCES subjects.c oracle.c LIBRARIES orrery::sim orrery::files)
set_tests_properties(sweep_subjects sweep_subjects_baseline PROPERTIES LABELS slow)

orrery_fuzzer(factor RUNS 10000 LIBRARIES orrery::sim)
orrery_fuzzer(condition RUNS 30000 LIBRARIES orrery::sim)
