orrery_library(compute reduce.c reduce.wgsl wide.wgsl)
target_link_libraries(orrery_compute PUBLIC orrery::core)
