/* Patterns from files that hold every cell of a world, dead or alive. */
#ifndef ORR_IO_RASTER_H
#define ORR_IO_RASTER_H

#include <orrery/pattern.h>

/* After a failure, the caller frees the pattern. */
orr_status orr_read_picture(orr_span png, const orr_codecs *codecs, uint64_t max_bytes,
                            orr_pattern *pattern, orr_error *error);
orr_status orr_read_array(orr_span npy, uint64_t max_bytes, orr_pattern *pattern, orr_error *error);

#endif
