orrery_sources(paint
  view/backing.c view/viewport.c view/viewport_reduce.wgsl view/viewport_show.wgsl)
