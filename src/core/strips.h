/* Strips of cells on their way to a kernel, which sees each as a vec4u. */
#ifndef ORR_CORE_STRIPS_H
#define ORR_CORE_STRIPS_H

#include <orrery/array.h>
#include <orrery/grid.h>

/* Checks them, and copies them to scratch memory. */
orr_status orr_upload_strips(orr_context *ctx, orr_strips strips, orr_view *uploaded);

#endif
