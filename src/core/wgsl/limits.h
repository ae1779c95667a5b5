/* How large and how deep a WGSL source may be.
 *
 * naga and lavapipe recurse without a bound on several constructs, and crash where they should
 * fail. The figures in brackets are where naga 27 on lavapipe did so, on a stack of 1 MiB. */
#ifndef ORR_CORE_WGSL_LIMITS_H
#define ORR_CORE_WGSL_LIMITS_H

enum {
    /* Bytes, before and after unrolling. */
    ORR_WGSL_MAX_SOURCE = 4 << 20,
    /* Copies of unrolled loop bodies in one source. */
    ORR_WGSL_MAX_COPIES = 1 << 16,
    /* Brackets of any kind that are open at once. */
    ORR_WGSL_MAX_BRACKETS = 48,
    /* Punctuation marks in one expression, along its deepest path [1,800]. */
    ORR_WGSL_MAX_OPERATORS = 512,
    /* Blocks, `else if`s, `case`s and earlier `return`s above a statement, through calls [800]. */
    ORR_WGSL_MAX_BRANCHES = 256,
    /* Levels in a chain of calls, types or constants [3,000]. */
    ORR_WGSL_MAX_DEPTH = 128,
    /* Tokens in a function once its calls are inlined, as drivers inline them all. */
    ORR_WGSL_MAX_INLINED = 8 << 20,
    /* Bytes in a type that each invocation holds; twice what WGSL promises [4 MB]. */
    ORR_WGSL_MAX_VALUE = 16 << 10,
};

#endif
