/* The sizes, alignments and offsets of types, by the WGSL specification's "Memory Layout". */
#ifndef ORR_CORE_WGSL_LAYOUT_H
#define ORR_CORE_WGSL_LAYOUT_H

#include "core/wgsl/module.h"

/* Steps over the type at `*at`. A size never exceeds UINT32_MAX. */
orr_status orr_wgsl_lay_out(orr_wgsl_module *module, const orr_wgsl_token **at,
                            orr_wgsl_layout *layout);

/* A walk through a struct's members. Start from {.next = structure->value + 1}, and go on until
 * `next` is the struct's last token. */
typedef struct orr_wgsl_member_walk {
    const orr_wgsl_token *next;
    const orr_wgsl_token *name;
    orr_wgsl_layout layout; /* its alignment is the member's, after any @align */
    uint64_t offset, end;   /* `end` counts any padding from @size */
} orr_wgsl_member_walk;

orr_status orr_wgsl_next_member(orr_wgsl_module *module, orr_wgsl_member_walk *walk);

#endif
