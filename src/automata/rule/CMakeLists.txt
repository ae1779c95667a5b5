orrery_library(rule bounds.c format.c hensel.c names.c parts.c read_1d.c read_2d.c read_3d.c rule.c)
target_link_libraries(orrery_rule PUBLIC orrery::base)
