orrery_gpu_test(random_worlds SOURCES random_worlds.c compare.c reference.c LIBRARIES orrery::automata)
