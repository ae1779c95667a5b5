/* How large a WGSL source may be. */
#ifndef ORR_CORE_WGSL_LIMITS_H
#define ORR_CORE_WGSL_LIMITS_H

enum {
    ORR_WGSL_MAX_SOURCE = 4 << 20, /* bytes, before and after unrolling */
    ORR_WGSL_MAX_BRACKETS = 48,    /* open at once */
    ORR_WGSL_MAX_DEPTH = 128,      /* of a type or constant, through all that it refers to */
    ORR_WGSL_MAX_COPIES = 1 << 16, /* of unrolled loop bodies, in one source */
};

#endif
