# The font and the ticks, which need no GPU.
orrery_library(lettering chart/axis.c chart/font.c chart/lettering.c)
target_link_libraries(orrery_lettering PUBLIC orrery::base $<$<BOOL:${UNIX}>:m>)

orrery_library(draw camera.c draw.c mandelbrot.c palette.c screen.c show.c
  canvas.wgsl flat.wgsl mandelbrot.wgsl optics.wgsl raster.wgsl rays.wgsl screen.wgsl show.wgsl
  volume.wgsl
  chart/chart.c chart/layout.c
  chart/bars.wgsl chart/columns.wgsl chart/plot.wgsl chart/strokes.wgsl)
target_link_libraries(orrery_draw PUBLIC orrery::core PRIVATE orrery::compute orrery::lettering)

orrery_library(ranking ranking/chart.c ranking/rank.c)
target_link_libraries(orrery_ranking PUBLIC orrery::draw orrery::compute orrery::io)

orrery_library(figure figure/figure.c
  figure/caption.c figure/design.c figure/grouping.c figure/selection.c figure/summary.c figure/variable.c
  figure/axes.c figure/key.c figure/layout.c figure/scale.c figure/series.c figure/style.c
  figure/raster.c figure/scene.c figure/svg.c)
target_link_libraries(orrery_figure PUBLIC orrery::io PRIVATE orrery::lettering)
