orrery_library(files codecs.c)
target_link_libraries(orrery_files PRIVATE orrery::io)
