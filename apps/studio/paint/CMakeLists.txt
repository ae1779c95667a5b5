orrery_page(paint SOURCES easel.c files.c views.c LIBRARIES orrery::drawing_files orrery::draw)
