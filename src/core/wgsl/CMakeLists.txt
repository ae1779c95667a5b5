orrery_library(wgsl complexity.c constant.c interface.c layout.c module.c names.c tokens.c unroll.c)
target_link_libraries(orrery_wgsl PUBLIC orrery::base)
