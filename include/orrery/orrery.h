/* orrery.h: all of Orrery. Each header is the manual of its module; context.h is the place to
 * start. */
#ifndef ORRERY_ORRERY_H
#define ORRERY_ORRERY_H

#include <orrery/align.h>
#include <orrery/array.h>
#include <orrery/automaton.h>
#include <orrery/bins.h>
#include <orrery/blueprint.h>
#include <orrery/calc.h>
#include <orrery/camera.h>
#include <orrery/canvas.h>
#include <orrery/chart.h>
#include <orrery/codecs.h>
#include <orrery/compose.h>
#include <orrery/context.h>
#include <orrery/display.h>
#include <orrery/draw.h>
#include <orrery/drawing_files.h>
#include <orrery/edit.h>
#include <orrery/epidemic.h>
#include <orrery/fft.h>
#include <orrery/files.h>
#include <orrery/filter.h>
#include <orrery/fits.h>
#include <orrery/frames.h>
#include <orrery/grid.h>
#include <orrery/host.h>
#include <orrery/interop.h>
#include <orrery/kernel.h>
#include <orrery/label.h>
#include <orrery/lens.h>
#include <orrery/mandelbrot.h>
#include <orrery/parameter.h>
#include <orrery/pattern.h>
#include <orrery/planes.h>
#include <orrery/player.h>
#include <orrery/random.h>
#include <orrery/ranking.h>
#include <orrery/read.h>
#include <orrery/reduce.h>
#include <orrery/region.h>
#include <orrery/rule.h>
#include <orrery/scan.h>
#include <orrery/script.h>
#include <orrery/show.h>
#include <orrery/sim.h>
#include <orrery/sort.h>
#include <orrery/stack.h>
#include <orrery/status.h>
#include <orrery/steer.h>
#include <orrery/table.h>
#include <orrery/version.h>
#include <orrery/viewport.h>
#include <orrery/world.h>

#endif
