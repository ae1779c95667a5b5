# A target for another module is added from that module's tests, after the same include.
include(${PROJECT_SOURCE_DIR}/cmake/Fuzz.cmake)

orrery_fuzzer(pattern RUNS 40000 LIBRARIES orrery::io)
orrery_fuzzer(npy LIBRARIES orrery::io)
orrery_fuzzer(checkpoint RUNS 5000 LIBRARIES orrery::sim orrery::files)
orrery_fuzzer(settings RUNS 50000 LIBRARIES orrery::sim)
