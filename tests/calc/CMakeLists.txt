orrery_gpu_test(calc_arrays SOURCES arrays.c LIBRARIES orrery::compute)
# What an expression computes does not depend on the limits, so once is enough.
orrery_test(calc_random SOURCES random.c LIBRARIES orrery::compute test_device)
orrery_test(calc_shaders SOURCES shaders.c LIBRARIES orrery::compute test_device)
orrery_offer_lavapipe(calc_random calc_shaders)
orrery_keep_optimiser(calc_random)
orrery_width_tests(calc_random)
orrery_only_if_thorough(calc_random_512)

include(${PROJECT_SOURCE_DIR}/cmake/Fuzz.cmake)
orrery_fuzzer(calc RUNS 50000 LIBRARIES orrery::compute)
