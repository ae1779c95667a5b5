orrery_library(draw draw.c mandelbrot.c palette.c show.c
  canvas.wgsl flat.wgsl mandelbrot.wgsl show.wgsl volume.wgsl
  chart/axis.c chart/chart.c chart/font.c chart/layout.c chart/lettering.c
  chart/bars.wgsl chart/columns.wgsl chart/plot.wgsl chart/strokes.wgsl)
target_link_libraries(orrery_draw PUBLIC orrery::core PRIVATE orrery::compute $<$<BOOL:${UNIX}>:m>)
