orrery_gpu_test(lens SOURCES lens.c LIBRARIES orrery::lens $<$<BOOL:${UNIX}>:m>)
orrery_gpu_test(show SOURCES show.c LIBRARIES orrery::draw $<$<BOOL:${UNIX}>:m>)
