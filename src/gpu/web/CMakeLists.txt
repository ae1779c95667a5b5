orrery_library(gpu gpu.c)
target_link_libraries(orrery_gpu PUBLIC orrery::base)
