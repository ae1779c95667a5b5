add_subdirectory(wgsl)
if(EMSCRIPTEN)
  set(interop web/page.c)
else()
  set(interop encoder.c handles.c present.c texture.c present.wgsl restride.wgsl)
endif()
orrery_library(core array.c context.c define.c dispatch.c indirect.c kernel.c random.c read.c scratch.c strips.c
               indirect.wgsl random.wgsl threads.wgsl ${interop})
target_link_libraries(orrery_core PUBLIC orrery::gpu orrery::wgsl)
