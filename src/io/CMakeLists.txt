orrery_library(io
  element.c host.c host_convert.c host_enlarge.c host_read.c host_shade.c host_write.c
  array_read.c array_write.c asc_read.c asc_write.c decimal.c detect.c encoding.c life.c lines.c
  macrocell.c npy.c pattern.c picture.c picture_read.c plaintext.c plot.c quantise.c reader.c
  rle_read.c rle_write.c ser.c spool.c)
target_link_libraries(orrery_io PUBLIC orrery::base $<$<BOOL:${UNIX}>:m>)

add_subdirectory(table)
if(EMSCRIPTEN)
  add_subdirectory(web)
elseif(ORRERY_FILES)
  add_subdirectory(native)
endif()
