/* How the C here reaches imports.ts. What the page makes for it comes in memory from malloc. */
#ifndef ORR_PAINT_FILES_WEB_PAGE_H
#define ORR_PAINT_FILES_WEB_PAGE_H

#include "base/web/boundary.h"

#include <orrery/codecs.h>

#include <stdlib.h>

#define FROM_PAGE(name) ORR_IMPORT(drawings, name)

/* A reader or a writer that the page holds until it is released. 0 is none. */
typedef uint32_t page_handle;

FROM_PAGE(release) void page_release(page_handle handle);

/* A writer's next piece, which may be empty. Frees it. */
static inline orr_status send_piece(orr_bytes piece, orr_sink sink, orr_error *error) {
    orr_status status =
        piece.size > 0 ? sink.write(sink.user, piece.data, piece.size, error) : ORR_OK;
    free(piece.data);
    return status;
}

#endif
