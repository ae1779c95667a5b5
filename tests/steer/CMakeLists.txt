orrery_test(steer_pacing SOURCES pacing.c LIBRARIES orrery::sim)
orrery_gpu_test(steer_player SOURCES player.c LIBRARIES orrery::sim)
orrery_gpu_test(steer_dabs SOURCES dabs.c LIBRARIES orrery::sim)
