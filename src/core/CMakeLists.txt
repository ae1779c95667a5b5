add_subdirectory(wgsl)
orrery_library(core array.c context.c define.c dispatch.c kernel.c random.c read.c scratch.c random.wgsl threads.wgsl)
target_link_libraries(orrery_core PUBLIC orrery::gpu orrery::wgsl)
