orrery_library(lens frame.c gain.c lens.c sights.c lens_frame.wgsl lens_gain.wgsl lens_sights.wgsl)
target_link_libraries(orrery_lens PUBLIC orrery::filter orrery::draw)
