orrery_library(draw draw.c palette.c canvas.wgsl flat.wgsl volume.wgsl)
target_link_libraries(orrery_draw PUBLIC orrery::core)
