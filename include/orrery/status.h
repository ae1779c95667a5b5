/* status.h: how Orrery fails.
 *
 * The library never exits, aborts or prints. A call that can fail returns an orr_status and leaves
 * a message that names the cause and the way out: on its context (see orr_message), or in the
 * orr_error that it was given. */
#ifndef ORRERY_STATUS_H
#define ORRERY_STATUS_H

#ifdef __cplusplus
#define ORR_BEGIN_DECLARATIONS extern "C" {
#define ORR_END_DECLARATIONS }
#else
#define ORR_BEGIN_DECLARATIONS
#define ORR_END_DECLARATIONS
#endif

typedef enum orr_status {
    ORR_OK = 0,
    ORR_INVALID = 1,     /* a wrong call: an argument, a name or a value */
    ORR_BAD_DATA = 2,    /* a file's content is malformed or cut off */
    ORR_UNSUPPORTED = 3, /* well formed, but not something that Orrery does here */
    ORR_LIMIT = 4,       /* past a stated limit, ours or the adapter's */
    ORR_NO_MEMORY = 5,   /* the host or the GPU ran out */
    ORR_IO = 6,          /* the file system or another program failed */
    ORR_GPU = 7,         /* no adapter, or the driver refused */
} orr_status;

typedef struct orr_error {
    orr_status status;
    char message[1020];
} orr_error;

#endif
