orrery_library(draw camera.c draw.c mandelbrot.c palette.c screen.c show.c
  canvas.wgsl flat.wgsl mandelbrot.wgsl optics.wgsl raster.wgsl rays.wgsl screen.wgsl show.wgsl
  volume.wgsl
  chart/axis.c chart/chart.c chart/font.c chart/layout.c chart/lettering.c
  chart/bars.wgsl chart/columns.wgsl chart/plot.wgsl chart/strokes.wgsl)
target_link_libraries(orrery_draw PUBLIC orrery::core PRIVATE orrery::compute $<$<BOOL:${UNIX}>:m>)

orrery_library(ranking ranking/chart.c ranking/rank.c)
target_link_libraries(orrery_ranking PUBLIC orrery::draw orrery::compute orrery::io)
