orrery_gpu_test(paint_view SOURCES viewport.c LIBRARIES orrery::paint $<$<BOOL:${UNIX}>:m>)
