/* read.h: asking the GPU for data, and taking the answer later.
 *
 *   orr_read *ticket;
 *   orr_read_begin(orr_whole(totals), &ticket);    // submits; never waits
 *   ...record more work, draw a frame...
 *   bool ready;
 *   if (orr_read_poll(ticket, &ready) == ORR_OK && ready) {
 *       orr_read_take(ticket, values, sizeof values);
 *       orr_read_release(ticket);
 *   }
 *
 * A ticket answers for the data as it stood when the read began, whatever happens to the array
 * afterwards, and knows which version that was. */
#ifndef ORRERY_READ_H
#define ORRERY_READ_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_read orr_read;

orr_status orr_read_begin(orr_view source, orr_read **ticket);
orr_status orr_read_poll(orr_read *ticket, bool *ready);
/* Blocks until the ticket is ready. In a page it is ORR_UNSUPPORTED, as is every call that waits,
 * unless the module is linked with WAITS (cmake/Wasm.cmake). */
orr_status orr_read_wait(orr_read *ticket);
/* Copies out a ready answer; `bytes` must be the view's size. */
orr_status orr_read_take(orr_read *ticket, void *data, size_t bytes);
/* Ready or not. Accepts NULL. */
void orr_read_release(orr_read *ticket);

/* The orr_array_version that the ticket answers for. */
uint64_t orr_read_version(const orr_read *ticket);
/* Is this ticket about `array`, and has nothing been recorded since that may change it? */
bool orr_read_is_current(const orr_read *ticket, const orr_array *array);

/* Begins, waits and takes, in pieces, so that a large view needs little extra memory. */
orr_status orr_read_now(orr_view source, void *data, size_t bytes);

ORR_END_DECLARATIONS
#endif
