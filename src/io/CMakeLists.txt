orrery_library(io
  array_read.c array_write.c detect.c encoding.c life.c lines.c macrocell.c npy.c
  pattern.c picture.c picture_read.c plaintext.c plot.c reader.c rle_read.c rle_write.c spool.c)
target_link_libraries(orrery_io PUBLIC orrery::base)

if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(native)
endif()
