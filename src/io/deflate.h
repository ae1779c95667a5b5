/* What readers of deflated formats check a stated size against. */
#ifndef ORR_IO_DEFLATE_H
#define ORR_IO_DEFLATE_H

/* The most that a deflate stream can expand: 258 bytes from two bits. */
#define ORR_MAX_DEFLATE_RATIO 1032

#endif
