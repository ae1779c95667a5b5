orrery_gpu_test(align SOURCES align.c LIBRARIES orrery::align $<$<BOOL:${UNIX}>:m>)
set_tests_properties(align_baseline PROPERTIES LABELS slow)
