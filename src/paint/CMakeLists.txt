orrery_library(paint
  alter.c canvas.c drawing.c frames.c layers.c packing.c sheet.c tidy.c tiles.c transport.c
  confine.wgsl pixels.wgsl transport.wgsl)
target_link_libraries(orrery_paint PUBLIC orrery::compute PRIVATE $<$<BOOL:${UNIX}>:m>)
include(brush/sources.cmake)
include(select/sources.cmake)
include(compose/sources.cmake)
include(view/sources.cmake)
if(TARGET orrery::files)
  add_subdirectory(files)
endif()
